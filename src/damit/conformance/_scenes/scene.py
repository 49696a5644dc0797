"""A moment of a game, and the requests that ask a port about it."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

import attrs

import damit
from damit import Action, Edition, State, Take

from ..._model.edition import BUILT_IN
from .._answers import tried
from .._cases import Case, make_case
from .._protocol import OPS
from .._random_games import deck_of

Requests = dict[str, dict[str, Any]]  # the arguments, by op

_USUAL_LIST = 2_000  # actions; a scene that is not about long lists asks for no longer one


class OutOfReachError(Exception):
    """The edition lacks the cards, the stones or the turns for this scene."""


@attrs.frozen
class Scene:
    name: str  # the rule that it is made for, a slash, and some words
    description: str
    requests: Requests
    longest_list: int = _USUAL_LIST

    def cases(self, tag: str, ops: Container[str] = OPS) -> Iterator[Case]:
        """Their ids are the rule, the tag, the op and the scene's words."""
        rule, _, words = self.name.partition("/")
        for op, arguments in self.requests.items():
            if op in ops and _length_of_list(op, arguments) <= self.longest_list:
                id = f"{rule}/{tag}/{op}-{words}".replace(" ", "-")
                yield make_case(id, self.description, [rule], op, long_lists=True, **arguments)


def _length_of_list(op: str, arguments: dict[str, Any]) -> int:
    if op == "legal_actions":
        return len(damit.legal_actions(arguments["state"]))
    if op == "play":
        state = damit.new_game(**{key: arguments[key] for key in arguments if key != "actions"})
        for action in arguments["actions"]:
            state = tried(state, action)
        return len(damit.legal_actions(state))
    return 0


def edition_tag(edition: Edition) -> str:
    """A word for ids, which no other edition shares."""
    if edition in BUILT_IN.values():
        return edition.name
    return f"edition-{sha256(damit.dumps(edition).encode()).hexdigest()[:6]}"


def playing(start: State, actions: Iterable[Action]) -> Requests:
    """The request to deal this new game, and to try these actions on it."""
    setup = {"edition": start.edition, "players": len(start.players), "first": start.to_move}
    return {"play": setup | {"deck": deck_of(start), "actions": tuple(actions)}}


def trying(start: State, actions: Iterable[Action], state: State, action: Action) -> Requests:
    """The requests to try one more action in a game. After a refusal, the game goes on."""
    last = [action, Take(0)] if damit.why_illegal(state, action) else [action]
    return {"apply": {"state": state, "action": action}} | playing(start, [*actions, *last])


def looking(state: State, *ops: str) -> Requests:
    """The requests of ops that take a state and nothing else."""
    return {op: {"state": state} for op in ops}


def within_reach(make: Callable[..., Iterable[Scene]], *arguments: Any) -> Iterator[Scene]:
    """The scenes that a function makes, as far as the edition allows."""
    with suppress(OutOfReachError):
        yield from make(*arguments)
