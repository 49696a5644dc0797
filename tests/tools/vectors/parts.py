"""States, editions, and a maker for the vectors of each op."""

import damit
from damit import PROVISIONAL, Edition, Stack
from damit._rules.setup import shuffled
from damit.conformance._cases import make_case

RIVER = "B1 E2 M3 W1 P2"  # five different cards, so that a mix-up shows
COSTS = (3, 5, 7, 9, 11)
EVERY_DAM = [cost for cost in COSTS for _ in range(3)]
SEATINGS = [(players, seat) for players in (2, 3, 4) for seat in range(players)]


def _edition(name, trees, collectors, garbage, stones, stacks):
    stacks = [Stack(cost, points) for cost, points in stacks.items()]
    return Edition(
        name=name, trees=trees, collectors=collectors, garbage=garbage, stones=stones, stacks=stacks
    )


EDITIONS = {
    edition.name.split()[0]: edition
    for edition in [
        # The default's shape with other numbers, to catch those that were typed into a port.
        _edition(
            "renumbered",
            dict.fromkeys("ABEMOPW", (1, 1, 1, 2, 3, 3)) | {"O": (1, 2, 2, 2, 3, 3)},
            12,
            12,
            4,
            {3: (5, 2, 1), 5: (7, 7, 3), 7: (11, 9, 0), 9: (14, 10, 9), 11: (20, 15, 12)},
        ),
        _edition(
            'small "żeremie"',
            {"B": (1, 2, 3), "O": (1, 3), "W": (2, 2)},
            3,
            3,
            2,
            {2: (3,), 4: (6, 5)},
        ),
        _edition("one-river", {"A": (3,), "P": (1,)}, 1, 2, 4, {1: (1,)}),
        _edition("treeless", {}, 14, 4, 5, {2: (2, 1), 13: (9,), 15: (30,)}),
        _edition(
            "stoneless",
            {"E": (1, 2, 2, 3), "M": (1, 1, 3, 3), "P": (2, 3)},
            0,
            0,
            0,
            {1: (0, 0), 6: (4, 4)},
        ),
        _edition(
            "largest",
            dict.fromkeys("ABEMOPW", (1, 2, 3) * 8),
            32,
            100,
            20,
            {
                1: range(20),
                2: (2,),
                4: (4,),
                8: (8,),
                10: (10,),
                14: (99,),
                15: (100,),
                20: (998,),
                21: (999, 999),
            },
        ),
    ]
}


def table(hand="", *, river=RIVER, pile_size=None, stones=None, players=2, to_move=0, **parts):
    """A state. `hand` and a single number of `stones` are those of the player to move."""
    seats = range(players)
    parts.setdefault("hands", [hand if seat == to_move else "" for seat in seats])
    parts["hands"] = [cards.split() for cards in parts["hands"]]
    if isinstance(stones, int):
        rest = players * parts.get("edition", PROVISIONAL).stones - sum(parts.get("row_stones", ()))
        others = {to_move: stones, (to_move + 1) % players: rest - stones}
        stones = [others.get(seat, 0) for seat in seats]
    cards = tuple(river.split())
    parts |= {"players": players, "to_move": to_move, "stones": stones, "row": cards[:4]}
    pile = cards[4:] + shuffled(damit.arrange(pile=cards[4:], **parts).discard, "vectors")
    return damit.arrange(pile=pile[:pile_size], **parts)


def river_with(card, position):
    return " ".join(card if p == position else usual for p, usual in enumerate(RIVER.split()))


def endings(players=2):
    """The arguments of `table` that end the game, by the rule that does."""
    built = [EVERY_DAM[seat::players] for seat in range(players)]
    return {"end.river": {"pile_size": 0}, "end.dams": {"built": built}}


def vector(id, description, op, **arguments):
    """`id` is the rule that the vector is made for, a slash, and a name."""
    return make_case(id.replace(" ", "-"), description, [id.split("/")[0]], op, **arguments)


def play(id, description, state, action, refused=None):
    """`refused` is the reason that the description promises, or None for a legal action."""
    case = vector(id, description, "apply", action=damit.parse_action(action), state=state)
    assert case.response.get("illegal") == refused, (id, case.response.get("illegal"))
    return case


def listing(id, description, state):
    return vector(id, description, "legal_actions", state=state)


def scores(id, description, state, winners=()):
    case = vector(id, description, "score", state=state)
    assert case.response["winners"] == list(winners), (id, case.response["winners"])
    return case
