"""The rules of the card game Dam it!, as frozen values and pure functions.

The tree values and dam points of the default edition, `PROVISIONAL`, are not the publisher's.
"""

from ._actions import Action, Build, Take, parse_action
from ._arranging import arrange
from ._cards import Card
from ._codec import dumps, from_data, loads, to_data
from ._edition import PROVISIONAL, Edition, Stack
from ._errors import DamitError, Fault, IllegalActionError, InvalidDataError, Reason
from ._legal import legal_actions
from ._record import Record, replay
from ._rules import apply, is_over, why_illegal
from ._scoring import Score, score, tiebreaks, winners
from ._setup import new_game
from ._state import Dam, Player, PlayerView, Slot, State, View
from ._views import determinize, unseen, view

__all__ = [
    "PROVISIONAL",
    "Action",
    "Build",
    "Card",
    "Dam",
    "DamitError",
    "Edition",
    "Fault",
    "IllegalActionError",
    "InvalidDataError",
    "Player",
    "PlayerView",
    "Reason",
    "Record",
    "Score",
    "Slot",
    "Stack",
    "State",
    "Take",
    "View",
    "apply",
    "arrange",
    "determinize",
    "dumps",
    "from_data",
    "is_over",
    "legal_actions",
    "loads",
    "new_game",
    "parse_action",
    "replay",
    "score",
    "tiebreaks",
    "to_data",
    "unseen",
    "view",
    "why_illegal",
    "winners",
]
