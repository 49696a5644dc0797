"""The theorems. Each is a plain function that must never fail, whatever its arguments are.

The evaluator runs it on unknown arguments, which `unknowns` makes from the parameters' names.
CPython runs the very same function to confirm a counterexample.
"""

import inspect

import attrs

import damit
from damit._model.cards import sorted_cards

from . import spec, translation
from .stating import assume, theorem, tried
from .translation import BAD, exactly, whole

ACTIONS = ("any_take", "any_build")
PLAYING = (
    *("apply", "why_illegal", "legal_actions", "is_over"),
    *("score", "tiebreaks", "winners", "view", "with_pile"),
)
READING_HEAPS = (
    "apply",
    "why_illegal",
    "legal_actions",
    "State",
    "addable",
    "best_dam",
    "cheapest_dam",
)
TABLES = ("state", "seen")


def valid(state):
    """The state in the specification's terms. Only valid ones matter."""
    model = translation.state(state)
    assume(spec.is_valid(model))
    return model


def holder(table, model):
    """The seat that acts for a state, or for a view of it. Only true views matter."""
    if isinstance(table, damit.State):
        return model.to_move
    assume(table.seat is None or 0 <= table.seat < len(model.players))
    seen = translation.view(table)
    assume(
        seen == spec.view(model, table.seat, False) or seen == spec.view(model, table.seat, True)
    )
    return table.seat


def refuses_its_arguments(call):
    try:
        call()
    except damit.InvalidDataError as error:
        return type(error) is damit.InvalidDataError
    return False


def listed(action):
    if type(action) is damit.Take:
        return spec.Take(whole(action.position), exactly(bool, action.dispose))
    return spec.Build(whole(exactly(damit.Build, action).cost), translation.codes(action.cards))


# 1. Actions.


@theorem("apply", action=ACTIONS, shortcut=True)
def apply_is_exact(state, action, seat):
    model, meant = valid(state), translation.action(action)
    sender = model.to_move if seat is ... else translation.seat(seat, len(model.players))
    try:
        after = damit.apply(state, action, seat=seat)
    except damit.InvalidDataError as error:
        assert meant is BAD or sender is BAD
        assert not isinstance(error, damit.IllegalActionError)
    except damit.IllegalActionError as error:
        assert meant is not BAD and sender is not BAD
        assert translation.reason(error.reason) == spec.refusal(model, sender, meant)
        assert exactly(str, error.rule) == error.reason.rule and error.index is None
    else:
        assert meant is not BAD and sender is not BAD
        assert spec.refusal(model, sender, meant) is None
        assert translation.state(exactly(damit.State, after)) == spec.after(model, meant)


@theorem("why_illegal", table=TABLES, action=ACTIONS, shortcut=True)
def why_illegal_is_exact(state, table, action):
    model, meant = valid(state), translation.action(action)
    seat = holder(table, model)
    try:
        reason = damit.why_illegal(table, action)
    except damit.InvalidDataError:
        assert meant is BAD
    else:
        assert meant is not BAD
        assert translation.reason(reason) == spec.refusal(model, seat, meant)


@theorem("is_over", table=TABLES)
def is_over_is_exact(state, table):
    model = valid(state)
    holder(table, model)
    assert exactly(bool, damit.is_over(table)) == spec.is_over(model)


@theorem("Take", "apply", "why_illegal")
def a_take_holds_its_arguments(position, dispose):
    meant = translation.take(position, dispose)
    if meant is BAD:
        assert refuses_its_arguments(lambda: damit.Take(position, dispose))
    else:
        made = damit.Take(position, dispose)
        assert spec.Take(whole(made.position), exactly(bool, made.dispose)) == meant


@theorem(*READING_HEAPS)
def a_heap_is_read_as_specified(cards):
    for most in translation.HEAP_SIZES:
        meant, read = translation.heap(cards, most), sorted_cards(most)
        if meant is BAD:
            assert refuses_its_arguments(lambda read=read: read(cards))
        else:
            assert translation.codes(read(cards)) == meant


@theorem("Build", "apply", "why_illegal", "legal_actions")
def a_build_holds_its_arguments(cost, cards, as_iterator):
    meant = translation.build(cost, cards)
    given = iter(cards) if as_iterator and isinstance(cards, list) else cards
    if meant is BAD:
        assert refuses_its_arguments(lambda: damit.Build(cost, given))
    else:
        made = damit.Build(cost, given)
        assert spec.Build(whole(made.cost), translation.codes(made.cards)) == meant


# 2. Scores.


@theorem("score", "tiebreaks", table=TABLES)
def scores_and_tiebreaks_are_exact(state, table):
    model = valid(state)
    holder(table, model)
    scores, tiebreaks = exactly(tuple, damit.score(table)), exactly(tuple, damit.tiebreaks(table))
    assert len(scores) == len(tiebreaks) == len(model.players)
    for seat, player in enumerate(model.players):
        assert translation.score(scores[seat]) == spec.score(player)
        if table.players[seat].hand is None:
            assert tiebreaks[seat] is None
        else:
            assert whole(tiebreaks[seat]) == spec.tiebreak(player.hand)


@theorem("winners", table=TABLES)
def winners_are_exact(state, table):
    model = valid(state)
    holder(table, model)
    winners = tuple([whole(seat) for seat in exactly(tuple, damit.winners(table))])
    assert winners == spec.winners(model)
    assert bool(winners) == spec.is_over(model)


# 3. Views.


@theorem("view")
def a_view_shows_exactly_what_it_should(state, seat, open_hands):
    model = valid(state)
    viewer = translation.seat(seat, len(model.players))
    all_show = translation.flag(open_hands)
    try:
        seen = damit.view(state, seat, open_hands=open_hands)
    except damit.InvalidDataError:
        assert viewer is BAD or all_show is BAD
    else:
        assert viewer is not BAD and all_show is not BAD
        assert translation.view(exactly(damit.View, seen)) == spec.view(model, viewer, all_show)
        assert len(vars(seen)) == 9  # any other field could hold a secret


@theorem("view", "State", "View", table=TABLES)
def the_properties_of_a_table_are_exact(state, table):
    model = valid(state)
    seat = holder(table, model)
    if isinstance(table, damit.View):
        assert translation.codes(table.hand) == (() if seat is None else model.players[seat].hand)
    assert translation.slots(table.river) == spec.river(model)
    assert whole(table.pile_size) == len(model.pile)
    assert (() if table.pile_top is None else (translation.code(table.pile_top),)) == model.pile[:1]


# 4. New games.


@theorem("new_game", shuffle=("no_seed", "seed"))
def new_game_is_exact(edition, players, first, shuffle, deck, as_iterator):
    box = translation.edition(edition)
    assume(spec.is_valid_edition(box))
    seats = translation.integer(players, 2, 4)
    starter = BAD if seats is BAD else translation.integer(first, 0, seats - 1)
    if shuffle is None:
        cards = translation.cards(deck, spec.MOST_CARDS)
        cards = cards if cards is not BAD and tuple(sorted(cards)) == box.cards else BAD
    else:
        seed = translation.seed(shuffle)
        cards = spec.shuffled(box.cards, seed) if seed is not BAD and deck is None else BAD
    given = iter(deck) if as_iterator and isinstance(deck, list) else deck
    try:
        state = damit.new_game(players, seed=shuffle, deck=given, first=first, edition=edition)
    except damit.InvalidDataError:
        assert starter is BAD or cards is BAD
    else:
        assert starter is not BAD and cards is not BAD
        assert translation.state(exactly(damit.State, state)) == spec.new_game(
            box, seats, starter, cards
        )


SEEDS = ["", " a\n", "A", "007", "1.0", "e\u0301", "\ufb01\U0001f9ab", "x" * 5000, -1, 2**64]


@tried("new_game", samples=lambda: [(seed,) for seed in SEEDS])
def a_seed_is_taken_as_it_is(seed):
    """The solver knows little of texts, and so cannot show one that is trimmed or folded."""
    new_game_is_exact(damit.PROVISIONAL_2, 2, 0, seed, None, False)


@theorem("new_game")
def the_shuffle_only_reorders(any_cards, any_text):
    assume(translation.seed(any_text) is not BAD and len(any_cards) <= spec.MOST_CARDS)
    cards = translation.codes(any_cards)
    assert sorted(spec.shuffled(cards, any_text)) == sorted(cards)


# 5. The induction, and what follows from it.


def cards_to_come(model):
    return len(model.pile) + sum(len(points) for _, points in model.stacks)


@theorem("new_game")
def a_new_game_is_valid(edition, seats, starter, any_cards):
    box, deck = translation.edition(edition), translation.codes(any_cards)
    assume(spec.is_valid_edition(box) and 0 <= starter < seats and tuple(sorted(deck)) == box.cards)
    model = spec.new_game(box, seats, starter, deck)
    assert spec.is_valid(model) and not spec.is_over(model)


@theorem("apply", action=("take", "build"))
def an_action_keeps_a_state_valid(state, action):
    before, meant = valid(state), listed(action)
    assume(spec.refusal(before, before.to_move, meant) is None)
    after = spec.after(before, meant)
    assert spec.is_valid(after)
    assert cards_to_come(after) == cards_to_come(before) - 1


@theorem("apply")
def the_cards_and_stones_are_conserved(state):
    model = valid(state)
    assert tuple(sorted(spec.river_cards(model))) == translation.codes(state.edition.cards)
    stones = [slot.stones for slot in state.row] + [player.stones for player in state.players]
    assert sum(stones) == len(state.players) * state.edition.stones


@theorem("apply")
def a_dam_has_one_tree_of_a_species(state, build):
    model, meant = valid(state), listed(build)
    assume(spec.refusal(model, model.to_move, meant) is None)
    before, after = model.discard, spec.after(model, meant).discard
    for species in spec.SPECIES:
        assert sum(after.count(species + n) - before.count(species + n) for n in "123") <= 1


@theorem("score")
def the_penalty_is_triangular(garbage):
    """It is 0 for no garbage, and grows by n with the nth card."""

    def penalty(cards):
        return spec.score(spec.Player((), 0, (), cards))[2]

    assume(garbage > 0)
    assert penalty(0) == 0 and penalty(garbage) == penalty(garbage - 1) + garbage


@theorem("apply", "is_over")
def a_game_ends_within_76_actions(state, actions_made):
    """A built-in edition starts with 77 cards to come, and each action has used up one."""
    for box in spec.BUILT_IN:
        assert cards_to_come(spec.new_game(box, len(state.players), 0, box.cards)) == 77
    model = valid(state)
    assume(cards_to_come(model) == 77 - actions_made and not spec.is_over(model))
    assert spec.refusal(model, model.to_move, spec.Take(0, False)) is None
    assert actions_made < 76


# Helpers for apps and bots, and arguments of the wrong kind.


@theorem("with_pile")
def with_pile_changes_only_the_order(state, cards):
    model, pile = valid(state), translation.cards(cards, spec.MOST_CARDS)
    if pile is BAD or sorted(pile) != sorted(model.pile):
        assert refuses_its_arguments(lambda: damit.with_pile(state, cards))
    else:
        after = exactly(damit.State, damit.with_pile(state, cards))
        assert translation.state(after) == attrs.evolve(model, pile=pile)


def refused_as_a_state(junk, action, seat, flag):
    assert refuses_its_arguments(lambda: damit.apply(junk, action, seat=seat))
    assert refuses_its_arguments(lambda: damit.view(junk, seat, open_hands=flag))


def refused_as_a_state_or_a_view(junk, action, flag):
    assert refuses_its_arguments(lambda: damit.why_illegal(junk, action))
    assert refuses_its_arguments(lambda: damit.legal_actions(junk, minimal=flag))
    for function in (damit.is_over, damit.score, damit.tiebreaks, damit.winners):
        assert refuses_its_arguments(lambda function=function: function(junk))


@theorem(*PLAYING, junk=("junk", "edition"), action=ACTIONS)
def what_is_no_state_is_refused(junk, action, seat, minimal, cards):
    refused_as_a_state(junk, action, seat, minimal)
    refused_as_a_state_or_a_view(junk, action, minimal)
    assert refuses_its_arguments(lambda: damit.with_pile(junk, cards))


@theorem("apply", "view", "with_pile", action=ACTIONS)
def a_view_is_no_state(seen, action, seat, open_hands, cards):
    refused_as_a_state(seen, action, seat, open_hands)
    assert refuses_its_arguments(lambda: damit.with_pile(seen, cards))


@theorem("new_game", junk=("junk", "state", "seen"), shuffle=("no_seed", "seed"))
def what_is_no_edition_is_refused(junk, any_players, first, shuffle, deck, as_iterator):
    def start():
        given = iter(deck) if as_iterator and isinstance(deck, list) else deck
        return damit.new_game(any_players, seed=shuffle, deck=given, first=first, edition=junk)

    assert refuses_its_arguments(start)


@tried(*PLAYING, "new_game", "addable", "best_dam", "Take")
def the_defaults_and_the_editions_are_the_specified():
    """The theorems pass every argument, take any edition, and read only the fields they know."""
    assert (
        tuple(map(translation.edition, (damit.PROVISIONAL, damit.PROVISIONAL_2))) == spec.BUILT_IN
    )
    assert len(attrs.fields(damit.PlayerView)) == 5
    wanted = {
        damit.new_game: {"seed": None, "deck": None, "first": 0, "edition": damit.PROVISIONAL_2},
        damit.apply: {"seat": ...},
        damit.legal_actions: {"minimal": False},
        damit.view: {"open_hands": False},
        damit.addable: {"chosen": ()},
        damit.best_dam: {"chosen": ()},
        damit.Take: {"dispose": False},
    }
    for function, defaults in wanted.items():
        found = inspect.signature(function).parameters
        assert {name: found[name].default for name in defaults} == defaults
