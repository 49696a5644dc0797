"""The proofs' specification as the tests' second implementation, on plain JSON and notation.

This file only translates. Every rule is the specification's, which shares no code with damit.
"""

from itertools import product

from tests.proofs import spec

SCORE_KEYS = "dam_points", "stone_points", "penalty", "total"

# From documents and notation to the specification's values.


def read_stacks(stacks):
    return tuple((stack["cost"], tuple(stack["points"])) for stack in stacks)


def read_edition(data):
    cards = [f"{species}{value}" for species, values in data["trees"].items() for value in values]
    cards += ["C"] * data["collectors"] + ["G"] * data["garbage"]
    stacks = read_stacks(data["stacks"])
    return spec.Edition(data["name"], tuple(sorted(cards)), data["stones"], stacks)


def read_player(data):
    dams = tuple((dam["cost"], dam["points"]) for dam in data["dams"])
    return spec.Player(tuple(sorted(data["hand"])), data["stones"], dams, data["garbage"])


def read_state(data):
    return spec.State(
        read_edition(data["edition"]),
        data["to_move"],
        tuple((slot["card"], slot["stones"]) for slot in data["row"]),
        tuple(data["pile"]),
        read_stacks(data["stacks"]),
        tuple(sorted(data["discard"])),
        tuple(map(read_player, data["players"])),
    )


def read_action(text):
    verb, number, *rest = text.split()
    if verb == "take":
        return spec.Take(int(number), rest == ["dispose"])
    return spec.Build(int(number), tuple(sorted(rest)))


# And back.


def write_player(player):
    return {
        "hand": None if player.hand is None else list(player.hand),
        "stones": player.stones,
        "dams": [{"cost": cost, "points": points} for cost, points in player.dams],
        "garbage": player.garbage,
    }


def write_state(state, edition):
    return {
        "format": "damit-state/1",
        "edition": edition,
        "to_move": state.to_move,
        "row": [{"card": card, "stones": stones} for card, stones in state.row],
        "pile": list(state.pile),
        "stacks": [{"cost": cost, "points": list(points)} for cost, points in state.stacks],
        "discard": list(state.discard),
        "players": [write_player(player) for player in state.players],
    }


def write_action(action):
    if isinstance(action, spec.Take):
        return f"take {action.position}" + " dispose" * action.dispose
    return " ".join(["build", str(action.cost), *action.cards])


# The questions.


def new_game(edition, players, first, seed=None, deck=None):
    box = read_edition(edition)
    deck = spec.shuffled(box.cards, seed) if deck is None else tuple(deck)
    return write_state(spec.new_game(box, players, first, deck), edition)


def is_valid(data):
    """Keys and types are trusted."""
    same_stacks = len(data["stacks"]) == len(data["edition"]["stacks"])
    return same_stacks and spec.is_valid(read_state(data))


def is_over(data):
    return spec.is_over(read_state(data))


def why_illegal(data, action):
    refused = spec.refusal(read_state(data), data["to_move"], read_action(action))
    return refused and refused[0]


def selections(hand):
    """Each way to pick at most one tree of a species and any collectors, sorted."""
    trees = [[(), *((card,) for card in set(hand) if card[0] == x)] for x in spec.SPECIES]
    collectors = [("C",) * count for count in range(hand.count("C") + 1)]
    return sorted(tuple(sorted(sum(picks, ()))) for picks in product(*trees, collectors))


def legal_actions(data):
    """Every candidate that is not refused, in order."""
    state = read_state(data)
    picks = selections(state.players[state.to_move].hand)
    actions = [spec.Take(position, dispose) for position in range(5) for dispose in (False, True)]
    actions += [spec.Build(cost, cards) for cost, _ in state.stacks for cards in picks]
    return [write_action(x) for x in actions if spec.refusal(state, state.to_move, x) is None]


def is_minimal(action):
    build = read_action(action)
    return spec.is_minimal(build.cards, build.cost)


def apply(data, action):
    return write_state(spec.after(read_state(data), read_action(action)), data["edition"])


def score(data):
    state = read_state(data)
    return {
        "over": spec.is_over(state),
        "winners": list(spec.winners(state)),
        "scores": [dict(zip(SCORE_KEYS, spec.score(x), strict=True)) for x in state.players],
        "tiebreaks": [spec.tiebreak(player.hand) for player in state.players],
    }


def view(data, seat, open_hands):
    seat, shown, pile_size, hand_sizes = spec.view(read_state(data), seat, open_hands)
    seen = write_state(shown, data["edition"]) | {"format": "damit-view/1", "seat": seat}
    seen |= {"pile_top": next(iter(seen.pop("pile")), None), "pile_size": pile_size}
    for player, size in zip(seen["players"], hand_sizes, strict=True):
        player["hand_size"] = size
    return seen
