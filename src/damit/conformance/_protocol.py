"""The fixed words and numbers of the port protocol."""

from typing import Any

Json = dict[str, Any]

PROTOCOL_VERSION = 1
REQUIRED_OPS = ("new_game", "apply", "legal_actions", "score")  # of a port that lacks play
OPS = (*REQUIRED_OPS, "view", "replay", "perft", "play")

MOST_ACTIONS = 20_000  # in one response
DEEPEST_PERFT = 500
MOST_PERFT_STATES = 50_000  # that `damit serve` visits
