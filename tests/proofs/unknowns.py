"""The theorems' arguments: each stands for every value of its kind at once.

Only the number of players is fixed, and the most stacks. To look for a counterexample, `loose`
gives arguments of which the solver knows all: a list is so many loose items, and then sorted cards.
"""

from functools import cached_property

import attrs

import damit
from damit import Card

from . import spec
from .evaluator import sequences
from .evaluator.facts import UNFOLDED, know, new_index
from .evaluator.operators import new_list
from .evaluator.terms import And, If, Not, Or, add, eq, le, lt, unknown, within
from .evaluator.values import (
    KINDS,
    Copies,
    Lookup,
    Obj,
    Seq,
    Stretch,
    Text,
    choose,
    either,
    sequence,
    subclass_of,
)

# The constructor of a subclass may check nothing, so the fields of these may hold anything.
_Take, _Build = subclass_of(damit.Take), subclass_of(damit.Build)
MAKERS = {}  # more kinds of argument, by name. Each is made from the `Unknowns`.


@attrs.frozen(eq=False)
class Index:
    """An integer of another library, such as numpy's."""

    value: int

    def __index__(self):
        return self.value

    def __eq__(self, other):
        return self.value == other

    def __bool__(self):
        return self.value != 0


@attrs.frozen(eq=False)
class bool_:
    """A truth value, as numpy 1 names it."""

    value: bool
    __eq__ = Index.__eq__

    def __bool__(self):
        return self.value


def boolean(name, *index):
    return unknown(name, *index, result=bool)


def count(name):
    know(le(0, unknown(name)))
    return unknown(name)


def card(name, *index):
    kind = unknown(name, *index)
    return Text(Card, (If(within(0, kind, len(KINDS)), kind, 0),))


def text(name, *index):
    return Text(str, (unknown(name, *index),), boolean(f"{name}.encodable", *index))


def one_of(name, options, *index):
    which = unknown(f"{name}.which", *index)
    conditions = [eq(which, number) for number in range(1, len(options))]
    return choose(list(zip([Not(Or(*conditions)), *conditions], options, strict=True)))


def anything(name, *more):
    """An argument that should be an integer, a truth value or a seed, or is something else."""
    others = [Obj(Index, {"value": unknown(name)}), Obj(bool_, {"value": boolean(f"{name}.flag")})]
    return one_of(
        name, [unknown(name), boolean(f"{name}.flag"), *others, text(f"{name}.text"), 1.0, *more]
    )


def sorted_cards(name):
    return sequence([Copies(count(f"{name}.{kind}"), kind) for kind in KINDS])


def some_stacks(stacks):
    """The first of these, and any number of the next."""
    made = [Obj(damit.Stack, {"cost": cost, "points": points}) for cost, points in stacks]
    return sequence([Copies(n == 0 or lt(n, unknown("stacks")), x) for n, x in enumerate(made)])


def maybe_subclass(cls, name, /, **fields):
    return Obj(cls, fields, Not(boolean(f"{name}.subclass")))


class Unknowns:
    def __init__(self, players, stacks, loose=None):
        self.seats, self.stack_count, self.loose = players, stacks, loose
        self.examples = loose is not None
        self.small = []  # conditions under which an example is easier to find

    def any_number_of(self, name, item):
        """A tuple of any length. `item` makes an unknown from a name and maybe an index."""
        if self.examples:
            first = [
                Copies(lt(n, count(f"{name}.first")), item(f"{name}{n}"))
                for n in range(self.loose + (name == "pile"))
            ]
            return sequences.concatenate(sequence(first), sorted_cards(f"{name}.rest"))
        index, size = new_index(), count(f"{name}.size")
        self.small.append(le(size, 0 if name.startswith("dams") else UNFOLDED))
        return Seq([Stretch(0, size, index, item(name, index), name)])

    def list_of_cards(self, name):
        """An argument that should be a list of cards or their codes, or is something else."""

        def item(name, *index):
            code = text(f"{name}.code", *index)
            if self.examples:  # no known text, such as a card's code, has a lone surrogate
                self.small.append(Or(code.encodable, lt(code.id, 0)))
            return one_of(name, [card(name, *index), code, None, 1], *index)

        items = self.any_number_of(name, item)
        return one_of(name, [items, new_list(items), text(f"{name}.text"), None, 1])

    # Editions and states.

    def _stack(self, number):
        """A stack's cost, its points in the edition, those left, and for examples who has won."""
        name, cost = f"stack{number}", unknown(f"stack{number}.cost")
        if not self.examples:
            index, size, gone = new_index(), count(f"{name}.size"), count(f"{name}.gone")
            know(le(gone, size))
            self.small += [le(size, UNFOLDED), eq(gone, 0)]
            points = unknown(f"{name}.points", index)
            return (
                cost,
                *[Seq([Stretch(start, size, index, points, name)]) for start in (0, gone)],
                None,
            )
        points = [unknown(f"{name}.points{n}") for n in range(4)]
        know(And(*map(le, points[1:], points)))
        shares = [[count(f"{name}.won{n}.{seat}") for n in range(2)] for seat in range(self.seats)]
        left = [Copies(count(f"{name}.left{n}"), points[n]) for n in (2, 3)]
        gone = [Copies(add(*[share[n] for share in shares]), points[n]) for n in range(2)]
        self.small += [eq(part.count, 0) for part in (*gone, left[1])]
        dams = [Obj(damit.Dam, {"cost": cost, "points": points[n]}) for n in range(2)]
        return cost, Seq(gone + left), Seq(left), [list(map(Copies, x, dams)) for x in shares]

    @cached_property
    def _stacks(self):
        return [self._stack(number) for number in range(self.stack_count)]

    def dams(self, seat):
        if self.examples:
            return Seq([part for *_, shares in self._stacks for part in shares[seat]])
        return self.any_number_of(
            f"dams{seat}",
            lambda name, i: Obj(
                damit.Dam, {x: unknown(f"{name}.{x}", i) for x in ("cost", "points")}
            ),
        )

    @cached_property
    def edition(self):
        trees = []
        for letter in spec.SPECIES:
            values = Seq([Copies(count(f"box.{letter}{value}"), value) for value in (1, 2, 3)])
            trees.append(Copies(lt(0, sequences.size(values)), (letter, values)))
        return maybe_subclass(
            damit.Edition,
            "edition",
            name=Text(str, (unknown("edition.name"),)),
            trees=Lookup(type(damit.PROVISIONAL.trees), Seq(trees)),
            collectors=count("box.C"),
            garbage=count("box.G"),
            stones=unknown("box.stones"),
            stacks=some_stacks([(cost, points) for cost, points, _, _ in self._stacks]),
        )

    @cached_property
    def state(self):
        row = [{"card": card(f"row{n}"), "stones": unknown(f"row{n}.stones")} for n in range(4)]
        players = [
            {
                "hand": sorted_cards(f"hand{seat}"),
                "stones": unknown(f"stones{seat}"),
                "dams": self.dams(seat),
                "garbage": count(f"garbage{seat}"),
            }
            for seat in range(self.seats)
        ]
        return maybe_subclass(
            damit.State,
            "state",
            edition=self.edition,
            to_move=unknown("to_move"),
            row=tuple(Obj(damit.Slot, slot) for slot in row),
            pile=self.any_number_of("pile", card),
            stacks=some_stacks([(cost, left) for cost, _, left, _ in self._stacks]),
            discard=sorted_cards("discard"),
            players=tuple(Obj(damit.Player, player) for player in players),
        )

    @cached_property
    def seen(self):
        """A view of the state, with any hands hidden. The theorems say which views are true."""
        fields, players = dict(self.state.fields), []
        pile = fields.pop("pile")
        for seat, player in enumerate(fields.pop("players")):
            hand = player.fields["hand"]
            shown = {"hand": either(boolean(f"hand{seat}.shows"), hand, None)}
            players.append(
                Obj(damit.PlayerView, player.fields | shown | {"hand_size": sequences.size(hand)})
            )
        return maybe_subclass(
            damit.View,
            "view",
            **fields,
            seat=one_of("viewer", [unknown("viewer"), None]),
            pile_top=either(lt(0, sequences.size(pile)), sequences.at(pile, 0), None),
            pile_size=sequences.size(pile),
            players=tuple(players),
        )

    # Other arguments.

    def make(self, name):
        match name:
            case "any_take":
                fields = {field: self.make(field) for field in ("position", "dispose")}
                strays = text(name), unknown(name), None, ()
                return one_of(name, [self.make("take"), Obj(_Take, fields), *strays])
            case "any_build":
                fields = {field: self.make(field) for field in ("cost", "cards")}
                return one_of(name, [self.make("build"), Obj(_Build, fields)])
            case "take":
                know(within(0, position := unknown("take.position"), 5))
                return Obj(damit.Take, {"position": position, "dispose": boolean("take.dispose")})
            case "build":
                cost, cards = unknown("build.cost"), sorted_cards("build.cards")
                know(And(within(1, cost, 100), le(sequences.size(cards), 20)))
                return Obj(damit.Build, {"cost": cost, "cards": cards})
            case "well_formed":
                return one_of(name, [self.make("take"), self.make("build")])
            case "position" | "dispose" | "cost" | "first" | "any_players":
                return anything(name, None)
            case "junk" | "open_hands" | "minimal":
                return anything(name, None)
            case "seat":
                return anything(name, None, ...)
            case "players":
                others = Or(eq(unknown(name), self.seats), Not(within(2, unknown(name), 5)))
                know(others)
                return anything(name, None)
            case "seed":
                return anything(name)
            case "no_seed":
                return None
            case "cards" | "deck" | "chosen":
                return self.list_of_cards(name)
            case "any_cards":
                return self.any_number_of(name, card)
            case "any_text":
                return text(name)
            case "hand" | "rival":
                return sorted_cards(name)
            case "index":
                return one_of(
                    name,
                    [unknown(name), boolean(f"{name}.flag"), Obj(Index, {"value": unknown(name)})],
                )
            case "starter" | "actions_made" | "garbage" | "place":
                return unknown(name)
            case "as_iterator" | "only_minimal":
                return boolean(name)
        return MAKERS[name](self) if name in MAKERS else getattr(self, name)
