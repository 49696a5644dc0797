"""The lemmas, a module for each part of the game. Importing this registers them all."""

from . import building, ending, judging, scoring, starting, taking, viewing

__all__ = ["building", "ending", "judging", "scoring", "starting", "taking", "viewing"]
