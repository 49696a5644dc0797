"""The constructed cases reach what random play does not, in any edition, and every limit."""

import re
from hashlib import sha256
from itertools import combinations

import pytest
from hypothesis import given, settings

import damit
from damit._model import constants
from damit.conformance._diagnosis.limits import MEASURES, sizes_of
from damit.conformance._scenes import constructed_cases
from damit.schemas._protocol import DEEPEST_PERFT, MOST_ACTIONS, OPS
from damit.testing import editions
from tests.conformance.in_process import InProcessPort, vectors
from tests.conformance.wrong_ports import UNSEEN_EDITION

pytestmark = pytest.mark.once

UNSEEN = damit.from_data(UNSEEN_EDITION, damit.Edition)


@pytest.fixture(
    scope="module", params=[damit.PROVISIONAL, UNSEEN], ids=lambda edition: edition.name
)
def games(request):
    """The responses of play: those shipped, and those made for another."""
    edition = request.param
    cases = vectors(None if edition == damit.PROVISIONAL else edition)
    return [
        c.response for c in cases if c.op == "play" and c.edition_data == damit.to_data(edition)
    ]


def test_every_refusal_is_met_in_mid_game_and_play_goes_on(games):
    met = {
        reason for game in games if game["refusals"][-1:] == [None] for reason in game["refusals"]
    }
    assert met == {None, *damit.Reason} - {"not-your-turn", "game-over"}
    assert any("game-over" in game["refusals"] for game in games)


def test_both_endings_are_played_for_any_number_of_players(games):
    over = [game["state"] for game in games if game["over"]]
    ends = {(len(state["players"]), bool(state["pile"])) for state in over}
    assert ends == {(players, by_dams) for players in (2, 3, 4) for by_dams in (False, True)}


def test_every_kind_of_tie_is_played(games):
    def subsets(seats):
        return [some for size in range(1, len(seats) + 1) for some in combinations(seats, size)]

    met = set()
    for game in filter(lambda game: game["over"], games):
        totals = [each["total"] for each in game["scores"]]
        level = tuple(seat for seat, total in enumerate(totals) if total == max(totals))
        met.add((len(totals), level, tuple(game["winners"])))
    seats = {players: subsets(range(players)) for players in (2, 3, 4)}
    assert met == {(n, level, best) for n in seats for level in seats[n] for best in subsets(level)}


def test_one_player_heaps_up_all_the_garbage_and_another_hoards(games):
    edition = games[0]["state"]["edition"]
    players = [player for game in games for player in game["state"]["players"]]
    assert max(player["garbage"] for player in players) == edition["garbage"]
    assert max(len(player["hand"]) for player in players) >= 28
    assert max(player["stones"] for player in players) == 4 * edition["stones"]


@settings(max_examples=5)
@given(editions().filter(lambda edition: len(edition.cards) < 30))
def test_cases_are_made_for_any_edition_and_the_specification_agrees(edition):
    cases = [case for case in constructed_cases(edition) if "/list/" not in case.id]
    assert len({case.id for case in cases}) == len(cases)
    assert {case.op for case in cases} == set(OPS)
    port = InProcessPort()
    for case in cases[::7]:
        assert case.edition_data == damit.to_data(edition)
        assert port.ask(case.request) == case.response


def test_close_keys_share_four_bytes_and_come_in_both_orders():
    orders = set()
    for case in vectors(None):
        if found := re.match(r"the keys of cards (\d+) and (\d+)", case.description):
            seed = case.request["seed"]
            lower, higher = (sha256(f"{seed}:{n}".encode()).digest() for n in found.groups())
            assert lower < higher
            assert lower[:4] == higher[:4]
            orders.add(int(found[1]) < int(found[2]))
    assert orders == {True, False}


def test_the_vectors_reach_every_limit_of_the_formats():
    sizes = [sizes_of(c) for c in vectors(None) if "/limit" in c.id or "/provisional-1/c" in c.id]
    sizes += [sizes_of(c) for c in vectors(None) if "/actions/" in c.id]
    reached = {each.words: max(case[each] for case in sizes) for each in MEASURES}
    taken = constants.MOST_CARDS - constants.ROW_SIZE
    dams = constants.MOST_STACKS * constants.MOST_IN_A_STACK
    stones = constants.MOST_PLAYERS * constants.MOST_STONES
    limits = {
        "{} stacks": constants.MOST_STACKS,
        "{} cards in a stack": constants.MOST_IN_A_STACK,
        "a dam card of {} points": constants.MOST_POINTS,
        "a stack that costs {}": constants.HIGHEST_COST,
        "{} stones held": stones,
        "{} stones on a card": stones,
        "a hand of {} cards": taken,
        "{} copies of a tree in a hand": taken,
        "a tie-break of {}": taken * constants.HIGHEST_TREE_VALUE,
        "{} garbage cards kept": taken,
        "{} dams for one player": dams,
        "a score of {}": dams * constants.MOST_POINTS + stones // constants.STONES_A_POINT,
        "{} discards": taken,
        "a pile of {} cards": taken,
        "{} river cards": constants.MOST_CARDS,
        "{} trees of a species": constants.MOST_CARDS,
        "{} collectors": constants.MOST_CARDS,
        "{} garbage cards": constants.MOST_CARDS,
        "{} legal actions": MOST_ACTIONS,
        "{} actions in a game": constants.MOST_IN_A_RECORD,
        "{} cards in a build": constants.MOST_CARDS_NAMED,
        "a build for {}": constants.HIGHEST_COST_NAMED,
        "a name of {} bytes": 4 * constants.LONGEST_NAME,
        "a perft depth of {}": DEEPEST_PERFT,
    }
    assert {words: reached[words] for words in limits} == limits
