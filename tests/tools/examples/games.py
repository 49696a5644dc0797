"""The worked examples. Each is reached by play, so that a port with `trace` alone can run it."""

from collections import Counter
from itertools import chain, cycle
from typing import NamedTuple

from damit import PROVISIONAL_2, Edition, Stack
from damit._rules.setup import shuffled

SMALL = Edition(
    name="small",
    trees={"B": [1, 2], "O": [1, 3], "P": [2, 3]},
    collectors=3,
    garbage=3,
    stones=4,
    stacks=[Stack(3, [5]), Stack(5, [8])],
)
WAITING = ["W1", "W2", "W3", "W1", "W2", "W3", "P1", "P2"]  # taken while seat 0 gathers a hand


class Game(NamedTuple):
    edition: Edition
    players: int
    first: int
    deck: tuple[str, ...]
    actions: tuple[str, ...]

    def then(self, *actions):
        return self._replace(actions=self.actions + actions)

    def undo(self, count):
        return self._replace(actions=self.actions[:-count])


def game(*hands, river="A1 M2 E3 G B1 P1 A2", edition=PROVISIONAL_2, players=2, first=0):
    """The seats take these cards in turn, at no price. The river then begins with `river`."""
    taken, waiting = [hand.split() for hand in hands or [""]], cycle(WAITING)
    taken += [[next(waiting) for _ in taken[0]] for _ in range(players - len(taken))]
    dealt = list(chain.from_iterable(zip(*taken, strict=True)))
    named = (*dealt, *river.split())
    rest = shuffled(tuple((Counter(edition.cards) - Counter(named)).elements()), "examples")
    return Game(edition, players, first, named + rest, ("take 0",) * len(dealt))


def small(*hands, river=""):
    return game(*hands, river=river, edition=SMALL)


NEW = game()
POOR = game(river="A1 M2 E3 O2 B1 G P1").then("take 3", "take 0")  # seat 0 has one stone
BROKE = game(river="A1 M2 E3 O2 B1 G P1").then("take 4", "take 0")  # and here none
COLLECTOR = game("C", river="A1 G E3 O2 B1 P1")
THREES = game("A3 B3", "E3 M3", river="O3 P3 A1 M2 G B1").then(
    "build 3 A3", "build 3 E3", "build 3 B3", "take 0"
)
LAST_CARDS = small("O3 B1 G C", "P2 O1 C G", river="B2 P3 C G")
LAST_DAM = small("O3 B1", "P3 B2")
DECIDED = small("B1 O1 C G", "O3 P3 G G")
HANDS = game("C O3", "B2 G")

# Each is a rule, a name, a game, what is asked at its end, and why the answer is what it is.
# What is asked is an action, or else "deal", "seed TEXT", "list", "score" or "view SEAT".
EXAMPLES = [
    ("box.cards", "deal", NEW, "deal",
     "Four of the 66 cards lie in the row, so the pile has 62."),
    ("box.dams", "deal", game(players=3), "deal",
     "The five stacks are the same for any number of players, with the most points first."),
    ("box.values", "small", small(river="O3 B1 G C P2"), "deal",
     "This edition has 12 cards and two dam cards. Its numbers differ, and the rules do not."),
    ("setup.players", "four", game(players=4), "deal",
     "Each seat has four stones and nothing else."),
    ("setup.river", "deal", game(river="O3 G C A1 W2 B2"), "deal",
     "The deck's first four cards are positions 0 to 3. The fifth, W2, is on top of the pile."),
    ("setup.first", "seat-2", game(players=3, first=2), "deal",
     "Seat 2 was named, so it moves first. It gets nothing else for that."),
    ("setup.shuffle", "42", NEW, "seed 42",
     "The seed 42 gives this deck in every release and every port."),

    ("turn.one-action", "take-or-build", game("O3"), "list",
     "Seat 0 can pay for any card or build with O3, and must do exactly one of these."),
    ("turn.one-action", "no-pass", BROKE, "list",
     "With no stones and too small a hand, only the free card is left. Seat 0 cannot pass."),
    ("turn.order", "next", game(players=3), "take 0",
     "After seat 0 comes seat 1."),
    ("turn.order", "round", game(players=3, first=2), "take 0",
     "After the last seat comes seat 0."),

    ("take.price", "two", NEW, "take 2",
     "E3 is at position 2, so one stone goes on each of the two cards before it."),
    ("take.price", "just-enough", POOR, "take 1",
     "One stone pays for position 1. Seat 0 then gains the stone that lay on E3."),
    ("take.price", "on-credit", BROKE, "take 1",
     "The stone on E3 cannot pay for E3: the price must be held before taking."),
    ("take.price", "one-short", POOR, "take 2",
     "Position 2 costs two stones, and seat 0 has one."),
    ("take.stones", "gain", POOR, "take 0",
     "M2 is free, and the stone on it comes with it."),
    ("take.stones", "pile", NEW, "take 4",
     "The pile's top card costs four stones, and never has any to give."),
    ("take.refill", "row", NEW.then("take 3"), "take 1",
     "E3 moves up with its stone, B1 moves up too, and the pile's top card fills position 3."),
    ("take.refill", "pile", NEW.then("take 1"), "take 4",
     "P1 came from the pile, so the row stays, and the next card of the pile shows."),
    ("take.hand", "same-species", game("A3 C"), "take 0",
     "A1 joins A3 and a collector. Only a dam is limited to one tree of a species."),
    ("take.garbage", "kept", NEW, "take 3",
     "The garbage goes to the scoring pile, and not into the hand."),
    ("take.dispose", "with-collector", COLLECTOR, "take 1 dispose",
     "The collector and the garbage are discarded together. The price is paid as usual."),
    ("take.dispose", "declined", COLLECTOR, "take 1",
     "Disposing is a choice. Seat 0 keeps its collector, and the garbage for good."),
    ("take.dispose", "no-collector", NEW, "take 3 dispose",
     "Seat 0 has no collector to give up."),
    ("take.dispose", "not-garbage", COLLECTOR, "take 0 dispose",
     "A1 is a tree, and only garbage can be disposed of."),

    ("build.stack", "last-card", THREES.undo(2), "build 3 B3",
     "The stack of cost 3 still has one card."),
    ("build.stack", "empty", THREES.then("take 0"), "build 3 M3",
     "The stack of cost 3 has no card left."),
    ("build.stack", "no-such-cost", game("B2 O3"), "build 4 B2 O3",
     "No stack costs 4. These cards could build 3 or 5."),
    ("build.cards", "held", game("C C O3"), "build 3 C C",
     "Seat 0 holds both collectors. O3 is not played, and stays in the hand."),
    ("build.cards", "one-copy", game("C O3"), "build 3 C C",
     "Seat 0 holds one collector, and cannot play it twice."),
    ("build.species", "different", game("B2 O2 O3"), "build 5 B2 O3",
     "A birch and an oak may share a dam."),
    ("build.species", "two-oaks", game("B2 O2 O3"), "build 5 O2 O3",
     "Two oaks may not, though their values differ."),
    ("build.collector", "worth-two", game("C C O3"), "build 7 C C O3",
     "Each collector is worth 2 and has no species: 2 + 2 + 3 pays 7."),
    ("build.collector", "not-three", game("C"), "build 3 C",
     "One collector is worth 2, which does not pay 3."),
    ("build.size", "seven", game("A1 B1 C C E1 M1 O3 P2", river="G A2 M2 E3 B2"),
     "build 11 A1 B1 C C E1 M1 O3",
     "Seven cards are allowed."),
    ("build.size", "eight", game("A1 B1 C C E1 M1 O3 P2", river="G A2 M2 E3 B2"),
     "build 11 A1 B1 C C E1 M1 O3 P2",
     "Eight are not, though no species is repeated. Collectors count as cards."),
    ("build.value", "exact", game("B2 O3"), "build 5 B2 O3",
     "2 + 3 is exactly the cost."),
    ("build.value", "one-short", game("B2 O2"), "build 5 B2 O2",
     "2 + 2 is one short."),
    ("build.value", "overpaid", game("B2 O3"), "build 3 B2 O3",
     "O3 alone would do, and the two could pay 5. It is still legal, and the excess is lost."),
    ("build.reward", "second", THREES.undo(3), "build 3 E3",
     "Seat 0 took the 5, so seat 1 gets the 4. The river and the stones stay as they were."),

    ("end.river", "one-left", LAST_CARDS.undo(2), "take 0",
     "One card is left in the pile, so the river still has five and the game goes on."),
    ("end.river", "last-take", LAST_CARDS.undo(1), "take 0",
     "The pile's last card goes to the row, and the game is over. The turn still moves on."),
    ("end.dams", "one-stack", LAST_DAM, "build 3 O3",
     "One stack is now empty, but the other is not."),
    ("end.dams", "last-dam", LAST_DAM.then("build 3 O3"), "build 5 B2 P3",
     "Every stack is empty, so the game is over, with cards still in the pile."),
    ("end.at-once", "no-last-round", LAST_DAM.then("take 0", "build 5 B2 P3", "build 3 O3"),
     "take 0",
     "Seat 0 built the last dam. Seat 1 has had one turn fewer, and gets no other."),

    ("score.dams", "points", THREES, "score",
     "A dam scores the points of its card, and not its cost: 5 + 3 for seat 0."),
    ("score.stones", "odd", NEW.then("take 1", "take 3"), "score",
     "Three stones score 1, and one stone scores nothing. Nor do those on the row."),
    ("score.garbage", "triangle", game("G G G", "G W1 W2"), "score",
     "Three garbage cards cost 1 + 2 + 3, and one costs 1. A total may be negative."),
    ("score.winner", "not-yet", DECIDED.undo(1), "score",
     "Nobody has won while the game goes on."),
    ("score.winner", "highest", DECIDED, "score",
     "Seat 0 has the higher total. Seat 1's better trees do not matter."),
    ("score.tiebreak", "trees", small("O1 O3 P2 G", "B2 P3 C G"), "score",
     "The totals are level. Both oaks count and the collector does not, so 6 beats 5."),
    ("score.shared", "level", small("O3 P2 C G", "B2 P3 C G"), "score",
     "The totals and the trees in hand are both level, so both seats win."),

    ("view.table", "spectator", HANDS, "view none",
     "A spectator sees the whole table, but only the top of the pile and the size of each hand."),
    ("view.hands", "own", HANDS, "view 1",
     "Seat 1 sees its own hand, and not that of seat 0."),
    ("view.hands", "over", DECIDED, "view 1",
     "Once the game is over, all hands show."),

    ("refuse.order", "take", POOR, "take 2 dispose",
     "Seat 0 lacks the stones, B1 is not garbage, and there is no collector. Stones come first."),
    ("refuse.order", "build", game("O1 O2"), "build 5 O1 O2",
     "The two oaks are also worth too little, but the species are tested first."),
]  # fmt: skip

WHOLE_GAME = small(river="G O3 B2 C P3 G C O1 P2 B1 G C").then(
    *("take 1", "take 2", "take 1", "take 0 dispose"),
    *("build 5 B2 O3", "take 0", "take 0", "build 3 P3"),
)
