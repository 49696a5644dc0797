"""The port protocol's fixed words and numbers, and the schemas of its lines and of vector files."""

from .._model.constants import FEWEST_PLAYERS, MOST_IN_A_RECORD, MOST_PLAYERS
from ._documents import (
    CARDS,
    FLAG,
    SEAT,
    TEXT,
    Json,
    array,
    described,
    exactly,
    integer,
    one_of_texts,
    or_null,
    ref,
    short_array,
)

PROTOCOL_VERSION = 1
REQUIRED_OPS = ("new_game", "apply", "legal_actions", "score")  # of a port that has no live op
LIVE_OPS = ("play", "trace")  # they deal a game and play it, and load no state
OPS = (*REQUIRED_OPS, "view", "replay", "perft", *LIVE_OPS)

MOST_ACTIONS = 20_000  # listed in one response
LONGEST_TRACE = 500  # actions
DEEPEST_PERFT = 500

VECTORS_FORMAT = "damit-vectors/1"
MOST_VECTORS = 100_000  # in one file
_RULES = (
    "box.cards box.dams box.values setup.players setup.river setup.first setup.shuffle "
    "turn.one-action turn.order take.price take.stones take.refill take.hand take.garbage "
    "take.dispose build.stack build.cards build.species build.collector build.size build.value "
    "build.reward end.river end.dams end.at-once score.dams score.stones score.garbage "
    "score.winner score.tiebreak score.shared view.table view.hands refuse.order "
)
RULES = tuple(_RULES.split())

_ID = described("A response repeats the id of its request.", {"type": "integer"})
_VERSION: Json = {"type": "integer", "const": PROTOCOL_VERSION}
_STATE = ref("State")
_LEGAL = array(ref("Action"), 0, MOST_ACTIONS) | {"uniqueItems": True}
_LISTING = {"actions": described("Every legal action, once.", _LEGAL)}
_SCORING = {
    "over": FLAG,
    "winners": described(
        "Seats, ascending; none until the game is over.", short_array(SEAT, 0, MOST_PLAYERS)
    ),
    "scores": described("By seat.", short_array(ref("Score"), FEWEST_PLAYERS, MOST_PLAYERS)),
    "tiebreaks": described(
        "By seat, the sum of the tree values in hand.",
        short_array(integer(0), FEWEST_PLAYERS, MOST_PLAYERS),
    ),
}


def definitions() -> dict[str, Json]:
    requests, responses = _requests(), _responses()
    return {
        **requests,
        **responses,
        "Request": described("A line that the checker sends to a port.", _any_of(requests)),
        "Response": described("A port's answer to one request.", _any_of(responses)),
        "Step": described(
            "A game of trace at one moment, and why the action before it was refused, or null.",
            exactly(refusal=or_null(ref("Reason")), state=_STATE, **_LISTING, **_SCORING),
        ),
        "Op": described("A kind of request, other than hello.", one_of_texts(*OPS)),
        "Rule": described("The id of a rule.", one_of_texts(*RULES)),
        "Vector": described(
            "A request with its right response.",
            exactly(
                id=described("A permanent name.", TEXT),
                description=TEXT,
                rules=described(
                    "The rule that it was made for, then the others that its answer depends on.",
                    array(ref("Rule"), 1, len(RULES)),
                ),
                request=ref("Request"),
                response=ref("Response"),
            ),
        ),
        "Vectors": described(
            "A file of test vectors.",
            exactly(
                format=TEXT | {"const": VECTORS_FORMAT},
                vectors=array(ref("Vector"), 0, MOST_VECTORS),
            ),
        ),
    }


def _any_of(parts: dict[str, Json]) -> Json:
    return {"anyOf": [ref(name) for name in parts]}


def _request(op: str, description: str, **properties: Json) -> Json:
    return described(description, exactly(op=TEXT | {"const": op}, id=_ID, **properties))


def _response(description: str, **properties: Json) -> Json:
    return described(description, exactly(id=_ID, **properties))


def _requests() -> dict[str, Json]:
    setup = {
        "edition": ref("Edition"),
        "players": described("How many play.", integer(FEWEST_PLAYERS, MOST_PLAYERS)),
        "first": described("The seat that starts.", SEAT),
    }
    deck = described("Every river card, in the order dealt.", CARDS)
    return {
        "HelloRequest": _request("hello", "Asks what the port is.", protocol=_VERSION),
        "SeedRequest": _request("new_game", "Deals a game from a seed.", **setup, seed=TEXT),
        "DeckRequest": _request("new_game", "Deals a game from a deck.", **setup, deck=deck),
        "ApplyRequest": _request("apply", "Tries one action.", action=ref("Action"), state=_STATE),
        "LegalActionsRequest": _request("legal_actions", "Lists the legal actions.", state=_STATE),
        "ScoreRequest": _request("score", "Asks for the scores and the winners.", state=_STATE),
        "ViewRequest": _request(
            "view",
            "Asks what one seat sees; null is a spectator.",
            seat=or_null(SEAT),
            open_hands=FLAG,
            state=_STATE,
        ),
        "ReplayRequest": _request("replay", "Plays a record through.", record=ref("Record")),
        "PerftRequest": _request(
            "perft",
            "Counts the sequences of exactly this many actions.",
            depth=integer(0, DEEPEST_PERFT),
            state=_STATE,
        ),
        "PlayRequest": _request(
            "play",
            "Deals one game, and tries each action on it.",
            **setup,
            deck=deck,
            actions=array(ref("Action"), 0, MOST_IN_A_RECORD),
        ),
        "TraceRequest": _request(
            "trace",
            "Deals one game, tries each action on it, and asks about it after each.",
            **setup,
            deck=deck,
            actions=array(ref("Action"), 0, LONGEST_TRACE),
        ),
    }


def _responses() -> dict[str, Json]:
    refusals = array(or_null(ref("Reason")), 0, MOST_IN_A_RECORD)
    return {
        "StateResponse": _response(
            "The state that new_game, apply or replay leads to.", state=_STATE
        ),
        "RefusalResponse": _response("Why apply refuses the action.", illegal=ref("Reason")),
        "ReplayRefusalResponse": _response(
            "The first illegal action of a record, counting from 0, and why.",
            illegal=ref("Reason"),
            index=integer(0),
        ),
        "LegalActionsResponse": _response("The answer to legal_actions.", **_LISTING),
        "ScoreResponse": _response("The answer to score.", **_SCORING),
        "ViewResponse": _response("The answer to view.", view=ref("View")),
        "PerftResponse": _response("The answer to perft.", nodes=integer(0)),
        "PlayResponse": _response(
            "What became of each action of play, and the game that they lead to.",
            refusals=described("For each action, null or why it was refused.", refusals),
            state=_STATE,
            **_LISTING,
            **_SCORING,
        ),
        "TraceResponse": _response(
            "The game at the deal, and after each action of trace.",
            steps=array(ref("Step"), 1, LONGEST_TRACE + 1),
        ),
        "HelloResponse": _response(
            "What the port is, and the ops that it implements.",
            protocol=_VERSION,
            name=TEXT,
            ops={"type": "array", "items": ref("Op")},
        ),
        "ErrorResponse": described(
            "A request that could not be served. The id is null if none could be read.",
            exactly(id=or_null({"type": "integer"}), error=TEXT),
        ),
    }
