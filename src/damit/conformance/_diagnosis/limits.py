"""Finds the sizes past which a port goes wrong, by asking the same thing with smaller numbers.

A *measure* is a count, length or number in a case that could pass a port's own limit.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import attrs

import damit
from damit import Action, Build, Edition, Player, State, to_data

from ..._model.constants import MOST_IN_A_DAM
from ..._model.edition import BUILT_IN, DEFAULT_EDITION
from ..._rules.scoring import score, tiebreak
from .._cases import Case
from .._port import request_line
from .._results import LIMITS, Failure, Group
from .._scenes.ladders import Ladder
from .evidence import Evidence
from .grouping import group_by_rule
from .suspects import suspects


@attrs.frozen
class _Parts:
    case: Case
    edition: Edition
    states: list[State]  # all that a port passes through on its way to the answer
    players: list[Player]  # of all those states
    actions: tuple[Action, ...]

    def most(self, count: Callable[[Player], int]) -> int:
        return max(map(count, self.players))


@attrs.frozen(eq=False)
class Measure:
    words: str  # with {} for the number
    # A port that fails at a smaller size has more likely misread a rule than run out of room.
    large_from: int
    of: Callable[[_Parts], int]

    def said(self, size: int) -> str:
        return self.words.format(f"{size:,}")


def _most(numbers: Iterable[int]) -> int:
    return max(numbers, default=0)


def _builds(parts: _Parts) -> list[Build]:
    return [action for action in parts.actions if isinstance(action, Build)]


def _copies(cards: Iterable[damit.Card]) -> int:
    return _most(Counter(card for card in cards if card.species).values())


_DEFAULT_PILE = damit.arrange().pile_size
_HIGHEST_DEFAULT_COST = DEFAULT_EDITION.stacks[-1].cost
_ACTIONS_LISTED = Measure("{} legal actions", 32, lambda p: _longest_list(p))
_RESPONSE = Measure("a response of {} bytes", 4096, lambda p: len(request_line(p.case.reached)))

# Where several would explain the same failures, the first is named.
MEASURES = [
    Measure("{} stacks", len(DEFAULT_EDITION.stacks) + 1, lambda p: len(p.edition.stacks)),
    Measure(
        "{} cards in a stack",
        len(DEFAULT_EDITION.stacks[0].points) + 1,
        lambda p: _most(len(stack.points) for stack in p.edition.stacks),
    ),
    Measure("a dam card of {} points", 16, lambda p: _most(s.points[0] for s in p.edition.stacks)),
    Measure(
        "a stack that costs {}", _HIGHEST_DEFAULT_COST + 1, lambda p: p.edition.stacks[-1].cost
    ),
    Measure("{} stones held", 8, lambda p: p.most(lambda player: player.stones)),
    Measure("{} stones on a card", 8, lambda p: _stones_on_a_card(p)),
    Measure(
        "{} stones in one place",
        8,
        lambda p: max(p.most(lambda player: player.stones), _stones_on_a_card(p)),
    ),
    Measure("a hand of {} cards", 11, lambda p: p.most(lambda player: len(player.hand))),
    Measure("{} copies of a tree in a hand", 4, lambda p: p.most(lambda each: _copies(each.hand))),
    Measure(
        "{} copies of a card in a hand",
        DEFAULT_EDITION.collectors + 1,
        lambda p: p.most(lambda each: _most(Counter(each.hand).values())),
    ),
    Measure("a tie-break of {}", 32, lambda p: p.most(lambda player: tiebreak(player.hand))),
    Measure(
        "{} garbage cards kept",
        DEFAULT_EDITION.garbage + 1,
        lambda p: p.most(lambda each: each.garbage),
    ),
    Measure("{} dams for one player", 6, lambda p: p.most(lambda player: len(player.dams))),
    Measure(
        "a score of {}", 64, lambda p: p.most(lambda each: score(each).total + score(each).penalty)
    ),
    Measure("{} discards", 32, lambda p: _most(len(state.discard) for state in p.states)),
    Measure(
        "a pile of {} cards", _DEFAULT_PILE + 1, lambda p: _most(s.pile_size for s in p.states)
    ),
    Measure("{} river cards", len(DEFAULT_EDITION.cards) + 1, lambda p: len(p.edition.cards)),
    Measure("{} copies of a tree", 4, lambda p: _copies(p.edition.cards)),
    Measure(
        "{} trees of a species",
        max(map(len, DEFAULT_EDITION.trees.values())) + 1,
        lambda p: _most(map(len, p.edition.trees.values())),
    ),
    Measure("{} collectors", DEFAULT_EDITION.collectors + 1, lambda p: p.edition.collectors),
    Measure("{} garbage cards", DEFAULT_EDITION.garbage + 1, lambda p: p.edition.garbage),
    Measure("{} stones a player", 8, lambda p: p.edition.stones),
    _ACTIONS_LISTED,
    Measure("{} actions in a game", 64, lambda p: p.case.length),
    Measure(
        "{} cards in a build", MOST_IN_A_DAM + 2, lambda p: _most(len(b.cards) for b in _builds(p))
    ),
    Measure("a build for {}", 16, lambda p: _most(build.cost for build in _builds(p))),
    Measure("a name of {} bytes", 16, lambda p: len(p.edition.name.encode())),
    Measure("a seed of {} bytes", 24, lambda p: len(p.case.request.get("seed", "").encode())),
    Measure("a perft count of {}", 256, lambda p: p.case.response.get("nodes", 0)),
    Measure("a perft depth of {}", 8, lambda p: p.case.request.get("depth", 0)),
    Measure("a request of {} bytes", 2048, lambda p: len(request_line(p.case.request))),
    _RESPONSE,
]

Sizes = dict[Measure, int]


def _stones_on_a_card(parts: _Parts) -> int:
    return _most(slot.stones for state in parts.states for slot in state.row)


def _longest_list(parts: _Parts) -> int:
    if parts.case.op != "perft":
        return len(parts.case.reached.get("actions", ()))
    # An estimate: those of each seat, were it to move now.
    [state] = parts.states
    seats = range(len(state.players))
    return _most(len(damit.legal_actions(attrs.evolve(state, to_move=seat))) for seat in seats)


def meets_the_end(case: Case) -> bool:
    """Whether the answer involves a game that is over."""
    return case.response.get("nodes") == 0 or damit.is_over(case.game()[0][-1])


def sizes_of(case: Case, measures: Iterable[Measure] = MEASURES) -> Sizes:
    states, actions = case.game()
    players = {id(player): player for state in states for player in state.players}
    parts = _Parts(case, states[0].edition, states, list(players.values()), actions)
    return {measure: measure.of(parts) for measure in measures}


def is_small(case: Case) -> bool:
    return all(size < measure.large_from for measure, size in sizes_of(case).items())


_BUILT_IN = [to_data(edition) for edition in BUILT_IN.values()]
_CLIMBS_A_LADDER = 2
_NEIGHBOURS = 3  # rungs tried below one that lacks the case
_MOST_COMPARED = 400  # cases that passed


@attrs.frozen
class _Step:
    """Two rungs of a ladder, as close as can be: the port is right on one, wrong on the next."""

    right: Sizes
    wrong: Sizes
    failure: Failure


@attrs.frozen
class _Limit:
    measure: Measure
    step: _Step

    def explains(self, sizes: Sizes) -> bool:
        return sizes[self.measure] > self.step.right[self.measure]

    def __str__(self) -> str:
        said, step = self.measure.said, self.step
        right, wrong = step.right[self.measure], step.wrong[self.measure]
        return f"It is right with {said(right)}, and wrong with {said(wrong)}."


def find_limits(evidence: Evidence, failures: list[Failure]) -> tuple[list[Group], list[Failure]]:
    """The group `limits`, if there is one, and the failures that are not in it."""
    large = {each: sizes_of(each.case) for each in _beyond_small_mistakes(failures)}
    limits: list[_Limit] = []
    left = dict(large)
    for ladder in evidence.ladders() if large else ():
        for top in _failing_tops(evidence, ladder, left):
            step = _climb(evidence, ladder, top)
            if step and (limit := _best_limit(evidence, step, left)):
                limits.append(limit)
                left = {each: sizes for each, sizes in left.items() if not limit.explains(sizes)}
                break
        if not left:
            break
    if not limits:
        return [], failures
    limits.sort(key=lambda limit: -sum(map(limit.explains, large.values())))
    # A number that wraps round may be right again further up, so a climb can stop too high.
    members = [
        each
        for each, sizes in large.items()
        if each not in left or any(sizes[x.measure] >= x.measure.large_from for x in limits)
    ]
    shown = limits[0].step.failure
    smaller = [each for each in failures if each not in members]
    likeliest = next(filter(None, map(suspects, [shown, *members])), [])[:1]
    if likeliest and any(suspects(each)[:1] == likeliest for each in smaller):
        return [], failures  # the same rule goes wrong below the supposed limit
    others = [each for each in members if each.case.id != shown.case.id]
    rivals = [group.cause for group in group_by_rule([shown], []) if suspects(shown)]
    group = Group(LIMITS, [shown, *others], rivals, str(limits[0]))
    return [group], [each for each in failures if each not in members]


def _beyond_small_mistakes(failures: list[Failure]) -> list[Failure]:
    """The large failures, without those that a mistake in small cases would explain as well."""
    rules: set[str] = set()
    unserved_ops: set[str] = set()
    large: list[Failure] = []

    def is_explained(failure: Failure) -> bool:
        if failure.error:
            return failure.error.kind == "timeout" or failure.case.op in unserved_ops
        return bool(rules) and (not suspected[failure] or not rules.isdisjoint(suspected[failure]))

    suspected = {failure: suspects(failure) for failure in failures}
    for failure in failures:
        if is_explained(failure):
            continue
        if not is_small(failure.case):
            large.append(failure)
        elif failure.error:
            unserved_ops.add(failure.case.op)
        else:
            rules.update(suspected[failure])
    # Whoever has the right totals and the wrong winners in a built-in edition has misread a rule.
    ranking = [
        each for each in failures if [found.path for found in each.differences] == ["winners"]
    ]
    misread = ranking if any(each.case.edition_data in _BUILT_IN for each in ranking) else []
    return [each for each in large if not is_explained(each) and each not in misread]


def _failing_tops(evidence: Evidence, ladder: Ladder, left: dict[Failure, Sizes]) -> Iterator[Case]:
    ids = {each.case.id for each in left if ladder.holds(each.case)}
    tops = [each.case for each in evidence.failures if each.case.id in ids]
    yield from tops[:_CLIMBS_A_LADDER]


def _climb(evidence: Evidence, ladder: Ladder, top: Case) -> _Step | None:
    """None if the port is wrong on the lowest rung too."""

    def case_near(index: int, floor: int) -> Case | None:
        for near in range(index, max(index - _NEIGHBOURS, floor), -1):
            for case in ladder.cases(ladder.rungs[near], [top.op]):
                if case.id == top.id and evidence.allows(case):
                    return case
        return None

    low, high, right, failure = -1, len(ladder.rungs) - 1, None, evidence.ask(top)
    stride = 1  # doubles until a rung fails, so that the first failure is met and not a later one
    while failure and high - low > 1:
        middle = min(low + stride, (low + high) // 2)
        case = case_near(middle, low)
        if case and (found := evidence.ask(case)):
            high, failure = middle, found
        else:
            low, right, stride = middle, case or right, stride * 2
    if right is None or failure is None:
        return None
    if any(each.is_about_a_refusal and each.expected and each.got for each in failure.differences):
        return None  # it had room for the request, and only chose another reason
    if meets_the_end(failure.case) and not meets_the_end(right):  # the ending is the likelier cause
        return None
    return _Step(sizes_of(right), sizes_of(failure.case), failure)


def _had_room_to_list(step: _Step, failures: Iterable[Failure]) -> bool:
    """Whether the port gave this list rightly, or gave a longer one in another answer."""
    if not isinstance(step.failure.got.get("actions"), list):
        return False
    lists = [each.got["actions"] for each in failures if isinstance(each.got.get("actions"), list)]
    differs = any(each.path.startswith("actions.") for each in step.failure.differences)
    return not differs or _most(map(len, lists)) > step.wrong[_ACTIONS_LISTED]


def _best_limit(evidence: Evidence, step: _Step, left: dict[Failure, Sizes]) -> _Limit | None:
    """What outgrew a common integer, or met a power of two, or best tells wrong from right."""
    grown = [m for m, size in step.wrong.items() if size > step.right[m] and size >= m.large_from]
    if _had_room_to_list(step, left):
        grown = [each for each in grown if each not in (_ACTIONS_LISTED, _RESPONSE)]
    passed = [case for case in evidence.passed if case.op == step.failure.case.op] if grown else []
    sample = passed[:: len(passed) // _MOST_COMPARED + 1]
    passed_sizes = [sizes_of(case, grown) for case in sample]

    def merit(limit: _Limit) -> tuple[bool, bool, float]:
        right, wrong = step.right[limit.measure], step.wrong[limit.measure]
        explained = sum(map(limit.explains, left.values()))
        against = sum(sizes[limit.measure] >= wrong for sizes in passed_sizes)
        overflows = any(right < 2**bits <= wrong for bits in (7, 8, 15, 16))
        return overflows, wrong.bit_length() > (right - 1).bit_length(), explained / (1 + against)

    return max((_Limit(measure, step) for measure in grown), key=merit, default=None)
