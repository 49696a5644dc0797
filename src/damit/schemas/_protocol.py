"""The schemas of the port protocol's lines, and of vector files."""

from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS
from ..conformance._cases import VECTORS_FORMAT, rule_texts
from ..conformance._oracle import MOST_ACTIONS, OPS, PROTOCOL
from ._documents import CARDS, SEAT
from ._keywords import (
    FLAG,
    TEXT,
    Json,
    array,
    described,
    exactly,
    integer,
    one_of_texts,
    or_null,
    ref,
)

_ID: Json = {"type": "integer"}
_STATE = ref("State")


def definitions() -> dict[str, Json]:
    rules = list(rule_texts())
    return {
        "Request": described("A line that the checker sends to a port.", {"anyOf": _requests()}),
        "Response": described("A port's answer to one request.", {"anyOf": _responses()}),
        "Vector": described(
            "A request with its right response.",
            exactly(
                id=TEXT,
                description=TEXT,
                rules=array(one_of_texts(*rules), 1, 300),
                request=ref("Request"),
                response=ref("Response"),
            ),
        ),
        "Vectors": described(
            "A file of test vectors.",
            exactly(format={"const": VECTORS_FORMAT}, vectors=array(ref("Vector"), 0, 100_000)),
        ),
    }


def _request(op: str, **properties: Json) -> Json:
    return exactly(op={"const": op}, id=_ID, **properties)


def _requests() -> list[Json]:
    players = integer(FEWEST_PLAYERS, MOST_PLAYERS)
    setup = {"edition": ref("Edition"), "players": players, "first": SEAT}
    return [
        _request("hello", protocol={"const": PROTOCOL}),
        _request("new_game", **setup, seed=TEXT),
        _request("new_game", **setup, deck=CARDS),
        _request("apply", action=ref("Action"), state=_STATE),
        _request("legal_actions", state=_STATE),
        _request("score", state=_STATE),
        _request("view", seat=or_null(SEAT), open_hands=FLAG, state=_STATE),
        _request("replay", record=ref("Record")),
        _request("perft", depth=integer(0), state=_STATE),
    ]


def _responses() -> list[Json]:
    return [
        exactly(id=_ID, state=_STATE),
        exactly(id=_ID, illegal=ref("Reason")),
        exactly(id=_ID, illegal=ref("Reason"), index=integer(0)),
        exactly(id=_ID, actions=array(ref("Action"), 0, MOST_ACTIONS) | {"uniqueItems": True}),
        exactly(
            id=_ID,
            over=FLAG,
            winners=array(SEAT, 0, MOST_PLAYERS),
            scores=array(ref("Score"), FEWEST_PLAYERS, MOST_PLAYERS),
            tiebreaks=array(integer(0), FEWEST_PLAYERS, MOST_PLAYERS),
        ),
        exactly(id=_ID, view=ref("View")),
        exactly(id=_ID, nodes=integer(0)),
        exactly(
            id=_ID, protocol={"const": PROTOCOL}, name=TEXT, ops=array(one_of_texts(*OPS), 0, 300)
        ),
        exactly(id=or_null(_ID), error=TEXT),
    ]
