"""Vectors for building a dam."""

from itertools import combinations_with_replacement, product

from damit import Card
from tests.tools.vectors.parts import COSTS, EDITIONS, listing, play, table

SPECIES = "ABEMOPW"


def vectors():
    for topic in (stack, cards, species, collector, size, value, reward, several_faults):
        yield from topic()


def worth(total):
    """Trees of different species that add up to this, as few as can be."""
    values = [min(3, left) for left in range(total, 0, -3)]
    return " ".join(f"{letter}{value}" for letter, value in zip(SPECIES, values, strict=False))


def build(id, about, cost, played, refused=None, hand=None, **parts):
    """The hand is just the cards played, unless it is given."""
    state = table(played if hand is None else hand, **parts)
    return play(id, about, state, f"build {cost} {played}", refused)


def stack():
    for cost, gone in product(COSTS, range(4)):
        built, about = [[], [cost] * gone], f"the stack has {3 - gone} of its cards left"
        refused = "stack-empty" if gone == 3 else None
        yield build(
            f"build.stack/{cost} less {gone}", about, cost, worth(cost), refused, built=built
        )
        if gone > 1:
            yield listing(
                f"build.stack/list {cost} less {gone}", about, table(worth(11), built=built)
            )
    for cost in (1, 2, 4, 6, 8, 10, 12, 13, 21):
        about = f"no stack costs {cost}"
        yield build(f"build.stack/none costs {cost}", about, cost, worth(cost), "no-such-dam")
    yield build("build.stack/none costs 99", "no stack costs 99", 99, worth(21), "no-such-dam")
    largest = EDITIONS["largest"]
    about = "the costs come from the edition"
    for cost in (1, 2, 3, 4, 8, 10, 11, 14, 20, 21):
        refused = "no-such-dam" if cost in COSTS else None
        yield build(
            f"build.stack/largest {cost}", about, cost, worth(cost), refused, edition=largest
        )
    yield listing("build.stack/list largest", about, table(worth(21), edition=largest))


def cards():
    lacking = {
        "empty hand": ("", "O3", "the hand is empty"),
        "other value": ("O2 P1", "O3", "a tree of the species but another value will not do"),
        "other species": ("P3", "O3", "a tree of the value but another species will not do"),
        "first of two": ("O2", "A2 O2", "every card must be held"),
        "last of two": ("A2", "A2 O2", "every card must be held"),
        "in the row": ("", "M3", "a card in the row is not in the hand"),
        "one collector twice": ("C", "C C", "each copy must be held"),
        "two collectors thrice": ("A1 C C", "C C C", "each copy must be held"),
        "collector for a tree": ("A1 C", "A1 O2", "a collector is played as itself"),
        "garbage": ("O3", "G O3", "garbage is never in a hand"),
    }
    for name, (hand, played, about) in lacking.items():
        yield build(
            f"build.cards/{name}", about, 3, played, "cards-not-in-hand", hand, garbage=[1, 0]
        )
    state = table(hands=["", "O3"])
    about = "another player's card will not do"
    yield play("build.cards/another hand", about, state, "build 3 O3", "cards-not-in-hand")
    yield listing("build.cards/list another hand", about, state)
    for hand in ("O3 O3", "A2 A2 O1 O1", "C C C", "A1 A1 C C O3 O3"):
        yield listing(
            f"build.cards/list {hand}", "identical cards are interchangeable", table(hand)
        )


def species():
    river, about = "C G C G C", "two trees of one species, whatever their values"
    for letter, (one, other) in product(SPECIES, combinations_with_replacement("123", 2)):
        if letter == "O" or (one, other) == ("2", "3"):
            played = f"{letter}{one} {letter}{other} {'W' if letter == 'A' else 'A'}1"
            id = f"build.species/{letter}{one} {letter}{other}"
            yield build(id, about, 3, played, "duplicate-species", river=river)
    for played in ("A1 A2 C", "A1 C W2 W3", "A1 B2 O1 O2 O3 W1"):
        yield build(f"build.species/{played}", about, 5, played, "duplicate-species")
    yield build("build.species/equal values", "trees may share a value", 3, "A1 B1 O1")
    about = "the hand may hold more of a species than is played"
    yield build("build.species/twin held back", about, 3, "O3", hand="O1 O3")
    for hand in ("O1 O2", "O2 O3", "O1 O2 O3", "A1 A2 B2 B3", "A1 A3 C O2 O3 W2 W3"):
        yield listing(f"build.species/list {hand}", "at most one tree of a species", table(hand))
    hand = "A1 A2 B2 B3 C C E1 E3 M1 M2 O3 P1 W2"
    yield listing("build.species/list a hoard", "a big hand allows many builds", table(hand))


def collector():
    for count, cost in product(range(1, 8), COSTS):
        if abs(2 * count - cost) <= 3:
            refused = "value-too-low" if 2 * count < cost else None
            about = f"collectors alone, worth {2 * count}"
            yield build(f"build.collector/{count} for {cost}", about, cost, "C " * count, refused)
    for cost, short in product(COSTS, (0, 1)):
        played, refused = f"C {worth(cost - 2 - short)}", "value-too-low" if short else None
        id = f"build.collector/with trees {cost - short} for {cost}"
        yield build(id, "a collector is worth 2", cost, played, refused)
    yield build("build.collector/three with trees", "several may be played", 9, "A1 C C C W2")
    for hand in ("C", "C C", "A1 C", "C C O2", "B2 C C C E1"):
        yield listing(f"build.collector/list {hand}", "collectors are jokers worth 2", table(hand))


def size():
    ones = [f"{letter}1" for letter in SPECIES]
    for total, trees in product((5, 6, 7, 8, 9), (0, 1, 4, 5, 6, 7)):
        if trees <= total:
            played = " ".join(ones[:trees] + ["C"] * (total - trees))
            refused = "too-many-cards" if total > 7 else None
            about = f"{total} cards, of which {trees} are trees"
            yield build(f"build.size/{total} with {trees} trees", about, 5, played, refused)
    about = "twenty cards are well-formed, but too many"
    yield build(
        "build.size/20", about, 21, "C " * 20, "too-many-cards", edition=EDITIONS["largest"]
    )
    hands = {"7 trees": ones, "8 collectors": ["C"] * 8, "7 trees and a collector": [*ones, "C"]}
    for name, hand in hands.items():
        yield listing(f"build.size/list {name}", "at most seven cards", table(" ".join(hand)))
    state = table("C " * 9, river="G G G G C", edition=EDITIONS["treeless"])
    yield listing("build.size/list out of reach", "seven collectors cannot pay for 15", state)


def value():
    for cost, excess in product(COSTS, (-2, -1, 0, 1, 2, 6)):
        refused = "value-too-low" if excess < 0 else None
        about = f"the trees are worth {cost + excess}"
        yield build(
            f"build.value/{cost + excess} for {cost}", about, cost, worth(cost + excess), refused
        )
    for card in Card:
        if card.species:
            played = f"{card} {'W' if card.species == 'A' else 'A'}3"
            refused = "value-too-low" if card.build_value < 2 else None
            yield build(
                f"build.value/{card} and a 3", "a tree is worth its number", 5, played, refused
            )
    about = "only the cards played count"
    yield build("build.value/no cards", about, 3, "", "value-too-low", hand="O3")
    yield build("build.value/rest in hand", about, 5, "O3", "value-too-low", hand="A3 O3")
    yield build("build.value/unneeded card", "a card that is not needed may be played", 3, "A1 O3")
    for total in range(1, 13):
        about = "any stack that the cards pay for, with or without cards to spare"
        yield listing(f"build.value/list worth {total}", about, table(worth(total)))


def reward():
    about = "only the cards played leave the hand"
    for played, hand in {"O3": "O3 O3", "A1 C": "A1 C C C", "B2 P1": "A1 B2 C P1 W3"}.items():
        yield build(f"build.reward/{played} from {hand}", about, 3, played, hand=hand)
    for built in ([3], [11], [7, 3, 9], [5, 5]):
        id, about = (
            f"build.reward/after {' '.join(map(str, built))}",
            "dams stay in the order built",
        )
        yield build(id, about, 5, worth(5), built=[built, []])
    about = "the river and the stones do not change"
    yield build("build.reward/river stays", about, 3, "A3 O3", row_stones=[2, 1, 0, 1])
    about = "the cards join the discards, and garbage stays"
    yield build("build.reward/late in a game", about, 7, "A2 C O3", pile_size=9, garbage=[2, 3])
    for cost, gone in product(COSTS, (0, 2)):
        parts = {"edition": EDITIONS["renumbered"], "built": [[], [cost] * gone]}
        about = "a dam's points come from the edition"
        yield build(f"box.values/dam {cost} less {gone}", about, cost, worth(cost), **parts)


def several_faults():
    """Every set of the reasons that can apply to one build."""
    twice, many, low = "duplicate-species", "too-many-cards", "value-too-low"
    plays = {
        (): "A3 B3 E3 O3",
        (twice,): "A2 A3 B3 E3 O1",
        (many,): "A2 B2 C C E1 M1 O2 P1",
        (low,): "A3 B3",
        (twice, many): "A2 A3 B2 E1 M1 O2 P1 W2",
        (twice, low): "A1 A2",
        (many, low): "A1 B1 C E1 M1 O1 P1 W1",
        (twice, many, low): "A1 A1 B1 E1 M1 O1 P1 W1",
    }
    stacks = {(): (11, []), ("no-such-dam",): (12, []), ("stack-empty",): (11, [11] * 3)}
    for (of_stack, (cost, built)), lacks, (of_cards, played) in product(
        stacks.items(), (False, True), plays.items()
    ):
        apply = (*of_stack, *(["cards-not-in-hand"] if lacks else []), *of_cards)
        if len(apply) > 1:
            id, about = f"refuse.order/{'+'.join(apply)}", f"these apply: {', '.join(apply)}"
            hand = played[3:] if lacks else played
            yield build(id, about, cost, played, apply[0], hand, built=[[], built])
