"""The rules of the card game Dam it!, as frozen values and pure functions.

The tree values and dam points of the built-in editions are provisional, and not the publisher's.
"""

from ._api.dams import addable, best_dam, cheapest_dam
from ._api.listing import legal_actions
from ._api.playing import apply, is_over, replay, score, tiebreaks, why_illegal, winners
from ._api.starting import arrange, new_game, with_pile
from ._api.views import determinize, unseen, view
from ._formats.documents import dumps, from_data, loads, to_data
from ._model.actions import Action, Build, Take, parse_action
from ._model.cards import Card
from ._model.edition import PROVISIONAL, PROVISIONAL_2, Edition, Stack
from ._model.errors import DamitError, Fault, IllegalActionError, InvalidDataError, Reason
from ._model.record import Record
from ._model.state import Dam, Player, PlayerView, Score, Slot, State, View

__version__ = "2.0.0"

__all__ = [
    "PROVISIONAL",
    "PROVISIONAL_2",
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
    "addable",
    "apply",
    "arrange",
    "best_dam",
    "cheapest_dam",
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
    "with_pile",
]
