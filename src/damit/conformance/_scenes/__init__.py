"""Cases constructed for any edition, when they are needed.

A *scene* is a moment worth asking about, such as a build that falls one short. Most are reached by
play from a rigged deck, so one scene gives cases for `play`, `trace` and the ops that load a state.
A scene that an edition cannot hold, such as a disposal without collectors, is left out.
"""

from collections.abc import Iterator

from damit import Edition

from .._cases import Case
from . import builds, endings, takes, ties
from .games import deals, whole_games
from .ladders import ladders_in
from .scene import Scene, edition_tag


def scenes_in(edition: Edition) -> Iterator[Scene]:
    by_rule = (takes.scenes, builds.scenes, endings.scenes, ties.scenes)
    for topic in (deals, *by_rule, whole_games):
        yield from topic(edition)


def constructed_cases(edition: Edition) -> Iterator[Case]:
    """The cases of every scene, and then those at the top of every ladder."""
    tag = edition_tag(edition)
    for scene in scenes_in(edition):
        yield from scene.cases(tag)
    for ladder in ladders_in(edition):
        yield from ladder.top_cases()
