"""Vectors for taking a card, and for whose turn it is."""

from itertools import product

from damit import PROVISIONAL, Card
from tests.tools.vectors.parts import EDITIONS, SEATINGS, listing, play, river_with, table

POSITIONS = range(5)


def vectors():
    for topic in (price, stones, refill, hand, garbage, dispose, order):
        yield from topic()


def price():
    for held in (0, 1, 2, 3, 4, 5, 8):
        state = table(stones=held)
        yield listing(f"take.price/list with {held}", f"what {held} stones can pay for", state)
        for p in POSITIONS:
            refused = "not-enough-stones" if held < p else None
            about = f"position {p} costs {p}, and the player holds {held}"
            yield play(f"take.price/{p} with {held}", about, state, f"take {p}", refused)
    for p in (1, 2, 3):
        state = table(stones=p - 1, row_stones=[0] * p + [3])
        about = "the stones on a card cannot pay for it"
        yield play(f"take.price/{p} on credit", about, state, f"take {p}", "not-enough-stones")
        yield listing(f"take.price/list {p} on credit", about, state)
    for p in (1, 2, 3, 4):
        about = "a stone is added to those that a card has"
        yield play(
            f"take.price/{p} adds up", about, table(row_stones=[1] * p, stones=4), f"take {p}"
        )
    state = table(edition=EDITIONS["largest"])
    yield listing("take.price/list with 20", "there is no position past the pile's top", state)
    state = table(river="E1 M1 P2 E2 M3", edition=EDITIONS["stoneless"])
    yield listing("turn.one-action/no stones", "position 0 is free, and nobody may pass", state)
    state = table("O3", stones=0)
    yield listing("turn.one-action/take or build", "a player who can build may still take", state)
    state = table(river="G G G G G", stones=0)
    yield listing("turn.one-action/only garbage", "nobody may pass, even to avoid garbage", state)


def stones():
    for p, lying in product(range(4), (1, 2, 5)):
        state = table(stones=3, row_stones=[0] * p + [lying])
        about = f"the card taken carries {lying}"
        yield play(f"take.stones/{lying} at {p}", about, state, f"take {p}")
    for p in POSITIONS:
        state = table(players=4, stones=4, row_stones=[4, 3, 2, 1])
        about = "only the stones on the card taken are gained"
        yield play(f"take.stones/full row at {p}", about, state, f"take {p}")
    for name, action in {"kept": "take 1", "disposed of": "take 1 dispose"}.items():
        state = table("C", river=river_with("G", 1), row_stones=[0, 3])
        yield play(f"take.stones/garbage {name}", "stones on garbage are gained too", state, action)
    state = table(players=4, stones=0, row_stones=[16])
    yield play("take.stones/all sixteen", "a player may hold any number of stones", state, "take 0")


def refill():
    for p in POSITIONS:
        about = "the row stays" if p == 4 else "the cards behind move up, and the pile refills"
        yield play(f"take.refill/{p}", about, table(pile_size=6), f"take {p}")
        state = table(river="C O1 C O1 C", pile_size=6)
        about = "the card at the position goes, not the first one like it"
        yield play(f"take.refill/{p} among twins", about, state, f"take {p}")
    for p, lying in product((2, 3), (1, 2)):
        stones = [lying - 1, lying - 1, lying, lying]
        state = table(river="C O1 C O1 C", row_stones=stones, players=4, stones=4)
        about = "once the price is paid, an earlier twin has as many stones"
        yield play(f"take.refill/{p} with {lying} like its twin", about, state, f"take {p}")
    for p, behind in product(range(3), (1, 2, 3)):
        if behind > p:
            state = table(stones=4, row_stones=[0] * behind + [2])
            about = "stones move up with their card"
            yield play(f"take.refill/{p} with stones at {behind}", about, state, f"take {p}")


def hand():
    for card in Card:
        if card != Card.GARBAGE:
            state = table(river=river_with(card, 0))
            yield play(f"take.hand/{card}", f"{card} goes into the hand", state, "take 0")
    for held in ("O1", "O2", "O1 O3", "A1 C W3"):
        state = table(held, river=river_with("O2", 0), stones=0)
        about = "a hand may hold several trees of a species"
        yield play(f"take.hand/O2 onto {held}", about, state, "take 0")
        yield listing(f"take.hand/list O2 onto {held}", about, state)
    spare = [card for card in PROVISIONAL.cards[::2] if card != Card.GARBAGE]
    for size in (5, 6, 7, 8, 10, 12, 20):
        state = table(" ".join(spare[:size]), river=river_with("W3", 0))
        yield play(f"take.hand/onto {size} cards", "a hand has no limit", state, "take 0")
    state = table("C " * 11, river=river_with("C", 0))
    yield play("take.hand/twelfth collector", "a hand has no limit", state, "take 0")


def garbage():
    for p in POSITIONS:
        about = "garbage goes to the scoring pile"
        yield play(f"take.garbage/at {p}", about, table(river=river_with("G", p)), f"take {p}")
    for had in range(1, 12):
        state = table("A1", river=river_with("G", 0), garbage=[had, 0])
        yield play(f"take.garbage/onto {had}", "garbage adds up", state, "take 0")
    state = table(river=river_with("C", 0), garbage=[2, 0])
    about = "a later collector does not undo garbage"
    yield play("take.garbage/for good", about, state, "take 0")


def dispose():
    for p in POSITIONS:
        river, action = river_with("G", p), f"take {p} dispose"
        for cards in ("C", "C C", "A1 C W2"):
            about = "the garbage and one collector are discarded"
            yield play(f"take.dispose/{p} with {cards}", about, table(cards, river=river), action)
        about = "disposing is a choice"
        yield play(f"take.dispose/{p} declined", about, table("C", river=river), f"take {p}")
        state, about = (
            table(hands=["A2", "C"], river=river),
            "disposing needs the player's collector",
        )
        yield play(f"take.dispose/{p} no collector", about, state, action, "no-collector")
        yield listing(f"take.dispose/list {p} no collector", about, state)
        for card in ("O2", "C"):
            state, about = table("C", river=river_with(card, p)), "only garbage is disposed of"
            yield play(f"take.dispose/{p} is {card}", about, state, action, "not-garbage")
    state = table("C", river=river_with("G", 0), garbage=[3, 1], pile_size=9)
    about = "earlier garbage and discards stay"
    yield play("take.dispose/late in a game", about, state, "take 0 dispose")
    for cards in product(("G", "x"), repeat=5):
        river = " ".join(
            c if c == "G" else t for c, t in zip(cards, ("A1", "B1", "E1", "M1", "O1"), strict=True)
        )
        about = "each garbage card may be kept or disposed of"
        yield listing(f"take.dispose/list {''.join(cards)}", about, table("C", river=river))
    for held in range(4):
        state, about = table("C", river="G G G G G", stones=held), "disposing still costs the price"
        yield listing(f"take.dispose/list with {held} stones", about, state)
    for poor, is_garbage, collector in product((True, False), repeat=3):
        reasons = {
            "not-enough-stones": poor,
            "not-garbage": not is_garbage,
            "no-collector": not collector,
        }
        if len(apply := [reason for reason in reasons if reasons[reason]]) > 1 or poor:
            river = river_with("G" if is_garbage else "O2", 2)
            state = table("C" if collector else "", river=river, stones=1 if poor else 2)
            id, about = f"refuse.order/{'+'.join(apply)}", f"these apply: {', '.join(apply)}"
            yield play(id, about, state, "take 2 dispose", apply[0])


def order():
    actions = {"take": "take 2", "disposal": "take 1 dispose", "build": "build 3 O3"}
    for players, seat in SEATINGS:
        hands = ["C O3" if each == seat else f"A{each % 3 + 1}" for each in range(players)]
        state = table(hands=hands, river=river_with("G", 1), players=players, to_move=seat)
        for name, action in actions.items():
            about = f"after seat {seat} of {players} comes seat {(seat + 1) % players}"
            yield play(f"turn.order/{name} by {seat} of {players}", about, state, action)
        about = "the actions are those of the seat to move"
        yield listing(f"turn.order/list for {seat} of {players}", about, state)
    state = table(players=3, stones=[6, 0, 6])
    yield play("turn.order/to a seat with no stones", "no seat is skipped", state, "take 0")
