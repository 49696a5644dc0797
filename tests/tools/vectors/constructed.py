"""The constructed cases that are shipped. `--edition` makes them all, for any edition."""

import attrs

from damit import PROVISIONAL, PROVISIONAL_2, Stack
from damit.conformance._protocol import OPS
from damit.conformance._scenes import (
    builds,
    deals,
    endings,
    scenes_in,
    takes,
    ties,
    twins,
    whole_games,
)
from damit.conformance._scenes.extremes import extreme_ladders
from damit.conformance._scenes.ladders import ladders_in
from damit.conformance._scenes.scene import edition_tag
from tests.tools.vectors.parts import EDITIONS

# A port must go by an edition's numbers, and not by its name.
IMPOSTOR = attrs.evolve(EDITIONS["renumbered"], name=PROVISIONAL.name, stones=5)


def vectors():
    yield from default_edition()
    yield from other_editions()
    yield from odd_names()
    yield from twin_editions()
    cheap = attrs.evolve(PROVISIONAL, name="cheap", stacks=[Stack(1, (1, 1))])  # all builds overpay
    overpaying = [s for s in builds.scenes(cheap) if s.name.startswith("build.value/")]
    yield from cases(cheap, overpaying, OPS)
    for ladder in extreme_ladders():
        yield from ladder.top_cases()


def cases(edition, scenes, ops):
    return (case for scene in scenes for case in scene.cases(edition_tag(edition), ops))


def twin_editions():
    """Each differs from the one before in one part, for a port that reuses editions."""
    edition = attrs.evolve(EDITIONS["small"], name="twin")
    changes = [
        {},
        {"stones": 3},
        {"stacks": [Stack(2, (4,)), Stack(4, (7, 1))]},
        {"stacks": [Stack(1, (4,)), Stack(3, (7, 1))]},
        {"trees": {"B": (1, 1, 3), "O": (2, 3), "W": (2, 3)}},
        {"collectors": 2, "garbage": 4},
        {"name": "twin 2"},
    ]
    for change in changes:
        edition = attrs.evolve(edition, **change)
        scenes = list(deals.scenes(edition))
        seeded = next(scene for scene in scenes if scene.name.endswith("seed 42"))
        yield from cases(edition, [scenes[0], seeded], ["new_game", "play"])


def odd_names():
    for name in ("", "\b\f\r\t\x1f/", '\0\n"\\u0041</\x7f', "b\u00f3br \u6d77\u2028\U0001f9ab"):
        edition = attrs.evolve(EDITIONS["small"], name=name)
        yield from cases(edition, [next(deals.scenes(edition))], ["new_game", "play"])


def default_edition():
    """The other topics have the ops that load a state, so these are mostly for play."""
    yield from cases(PROVISIONAL, scenes_in(PROVISIONAL), ["play"])
    yield from cases(PROVISIONAL, deals.rare_seeds(PROVISIONAL), ["new_game"])
    yield from cases(PROVISIONAL, twins.scenes(PROVISIONAL), OPS)
    on_credit = [s for s in takes.scenes(PROVISIONAL) if s.name.endswith("dispose on credit")]
    assert on_credit
    yield from cases(PROVISIONAL, on_credit, ["apply", "legal_actions"])
    varied = [s for s in ties.scenes(PROVISIONAL) if " over " in s.name or " in game " in s.name]
    yield from cases(PROVISIONAL, varied, ["score"])
    for ladder in ladders_in(PROVISIONAL):
        if not ladder.tag.endswith("/list"):  # a megabyte, and an extreme ladder goes further
            yield from ladder.top_cases()


def other_editions():
    """What an edition's numbers decide: the deal, the stacks and the whole course of a game."""
    for edition in (PROVISIONAL_2, IMPOSTOR, *list(EDITIONS.values())[1:]):
        scenes = [next(deals.scenes(edition)), *list(whole_games.scenes(edition))[:8]]
        scenes += [s for s in endings.scenes(edition) if s.name.endswith("from seat 1 of 2")]
        if edition in (PROVISIONAL_2, IMPOSTOR, EDITIONS["stoneless"]):
            scenes += [s for s in builds.scenes(edition) if " less " in s.name]
        ops = ["play"]
        if edition in (PROVISIONAL_2, IMPOSTOR):
            ops += ["new_game", "apply", "legal_actions", "score", "view", "replay", "perft"]
            scenes += [s for s in whole_games.scenes(edition) if "2 builders to" in s.name]
            scenes += [s for s in whole_games.scenes(edition) if s.name.endswith("/3 hoarders")]
            scenes.append(next(s for s in deals.scenes(edition) if s.name.endswith("seed 42")))
        yield from cases(edition, scenes, ops)
