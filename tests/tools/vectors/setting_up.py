"""Vectors for the box and the set-up."""

from damit import PROVISIONAL
from damit._rules.setup import shuffled
from damit.conformance._scenes.deals import BLOCK_EDGES, SEEDS
from tests.tools.vectors.parts import EDITIONS, SEATINGS, vector


def new_game(id, description, *, edition=PROVISIONAL, players=2, first=0, **source):
    return vector(
        id, description, "new_game", players=players, first=first, **source, edition=edition
    )


def vectors():
    deck = shuffled(PROVISIONAL.cards, "deck")
    decks = {"mixed": deck, "sorted": PROVISIONAL.cards, "reversed": PROVISIONAL.cards[::-1]}
    for name, cards in decks.items():
        yield new_game(f"setup.river/{name} deck", "a deck is dealt in the order given", deck=cards)
    for players in (2, 3, 4):
        about = f"each of {players} players starts with four stones and nothing else"
        yield new_game(f"setup.players/{players}", about, players=players, deck=deck[::-1])
    for players, first in SEATINGS:
        id, about = f"setup.first/seat {first} of {players}", f"seat {first} is asked to start"
        yield new_game(id, about, players=players, first=first, seed="first")

    for seed in ("42", "0", "1", "2", "3"):
        yield new_game(f"setup.shuffle/seed {seed}", "a plain seed", seed=seed)
    for name, (seed, about) in SEEDS.items():
        yield new_game(f"setup.shuffle/{name}", about, seed=seed)
    for length in BLOCK_EDGES:
        about = "a long seed, for a port that pads SHA-256 blocks itself"
        yield new_game(f"setup.shuffle/{length} letters", about, seed="x" * length)

    for name, edition in EDITIONS.items():
        made = {"edition": edition, "seed": name}
        rule = "box.values" if name == "renumbered" else "box.cards"
        yield new_game(f"{rule}/{name}", "the cards come from the edition", **made)
        about = "the stones come from the edition"
        yield new_game(f"setup.players/{name}", about, players=4, first=3, **made)
        about = "the stacks come from the edition, most points on top"
        yield new_game(f"box.dams/{name}", about, edition=edition, deck=edition.cards)
