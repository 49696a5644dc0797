"""The rules that could explain one wrong answer.

Each function lists the most particular suspect first. A particular rule is suspected only where it
is in play, so a mistake in a general rule is suspected in more failures, and `grouping` tells the
two apart by counting.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import damit
from damit import Action, Build, Card, Reason, State, Take

from ..._model.constants import FEWEST_CARDS
from ...schemas._documents import Json
from ...schemas._protocol import LIVE_OPS
from .._cases import Case
from .._differences import Difference
from .._results import COPYING, MOVE_LIST, PROTOCOL, STALE, Failure
from .._rules_in_play import destination_rule, endings

ENDINGS = ("end.river", "end.dams")
_MANY_CARDS = 5  # from here on, a port may take a hand or a dam to be full


def suspects(failure: Failure) -> list[str]:
    """Empty for a perft count, or for a game not cut to one action: any rule could cause those."""
    case, got, found = failure.case, failure.got, failure.differences
    if failure.error:
        return []
    if failure.is_overwritten:
        return [COPYING]
    if case.op == "perft":  # where every step is right, the counting is not
        return [COPYING] if failure.at_last_action else []
    if case.op in ("apply", "replay"):
        unanswered = not (got.get("state") or got.get("illegal"))
    else:
        unanswered = found[0].path == "illegal"  # only an action can be refused
    if unanswered or any(_is_malformed(each) for each in found):
        return [PROTOCOL]
    states, actions = case.game()
    if case.op in ("replay", *LIVE_OPS):
        named = list(dict.fromkeys(_of_game(failure, states, actions)))
        if failure.is_stale:  # but a port that misses an ending would look the same
            named.insert(len(named) if _plays_on(failure) else 0, STALE)
        return named or ([PROTOCOL] if case.op == "trace" else [])
    if case.op == "new_game":
        rules = _of_new_game(case, got["state"], found)
    elif case.op == "apply":
        rules = _of_action(states[0], actions[0], found)
    else:
        of_state = {"legal_actions": _of_listing, "score": _of_score, "view": _of_view}[case.op]
        rules = of_state(states[0], found)
    return list(dict.fromkeys(rules)) or [PROTOCOL]


def _plays_on(failure: Failure) -> bool:
    has_no_move = "actions" in failure.got and not failure.got["actions"]
    return _touches(failure.differences, "over") and not has_no_move


def _of_game(failure: Failure, states: list[State], actions: tuple[Action, ...]) -> Iterator[str]:
    found = failure.differences
    of_state = [each for each in found if each.path.startswith("state")]
    of_listing = [each for each in found if each.path.startswith("actions")]
    if found[0].path == "index":  # the right refusal, at the wrong index
        yield PROTOCOL
        reason = Reason(failure.case.response["illegal"])  # or its rule applies at another moment
        yield from ENDINGS if reason == Reason.GAME_OVER else [reason.rule]
    elif not (found[0].is_about_a_refusal or of_state):
        if failure.at_last_action and actions and states[-1] is states[-2]:
            yield COPYING  # all was right before this action, which is refused
        elif of_score := [each for each in found if each not in of_listing]:
            rules = _of_score(states[-1], of_score)
            yield from (rule for rule in rules if rule != "box.values")  # its state has them right
        else:
            yield from _of_listing(states[-1], of_listing)
    elif not actions:
        yield from _of_new_game(failure.case, failure.got.get("state", {}), of_state)
    elif failure.at_last_action:
        if found[0].is_about_a_refusal:
            if failure.case.op == "replay":  # apply has this action right, or it would be shown
                yield PROTOCOL
            if damit.is_over(states[-2]) and failure.got.get("over"):  # it knows, and plays on
                yield "end.at-once"
            yield from _of_action(states[-2], actions[-1], found[:1])
        elif states[-1] is states[-2]:
            yield from _of_a_trace_left(states[-1], actions[-1], of_state)
        else:
            yield from _of_action(states[-2], actions[-1], of_state)


def _of_a_trace_left(state: State, action: Action, found: list[Difference]) -> Iterator[str]:
    """The port refused an action rightly, but had already made part of it."""
    if _touches(found, "state.to_move"):
        yield "turn.order"
    if reason := damit.why_illegal(state, action):
        yield reason.rule
    yield COPYING  # if refusals under several rules do so, this explains the most


def _is_malformed(difference: Difference) -> bool:
    """Whether a field is absent or of the wrong type, or is one that no rule decides."""
    path, expected, got = difference.path, difference.expected, difference.got
    if path.startswith(("state.format", "state.edition")) and ".points" not in path:
        return True
    if path in ("refusals", "steps", "the number of steps"):  # there is not one for each action
        return True
    if path.startswith(("view.", "actions.")) or difference.is_about_a_refusal:
        return False
    if path == "winners" and isinstance(got, list) and got[::-1] == expected:
        return True
    return type(expected) is not type(got) and not (type(expected) is int and type(got) is float)


def _touches(found: list[Difference], *prefixes: str) -> bool:
    return any(each.path.startswith(prefixes) for each in found)


def _of_new_game(case: Case, state: Json, found: list[Difference]) -> Iterator[str]:
    if _touches(found, "state.row", "state.pile", "state.discard"):
        if "seed" in case.request:
            right, dealt = _deck(case.response["state"]), _deck(state)
            if Counter(right) == Counter(dealt):
                if right != dealt:
                    yield "setup.shuffle"
            elif Counter(code[:1] for code in right) == Counter(code[:1] for code in dealt):
                yield "box.values"
            else:
                yield "box.cards"
        yield "setup.river"
    if _touches(found, "state.stacks"):
        yield from ("box.values", "box.dams")
    if _touches(found, "state.players"):
        yield "setup.players"
    if _touches(found, "state.to_move"):
        yield "setup.first"


def _deck(state: Json) -> list[str]:
    row = [slot.get("card") if isinstance(slot, dict) else slot for slot in state["row"]]
    return [str(card) for card in (*row, *state["pile"])]


def _of_action(state: State, action: Action, found: list[Difference]) -> Iterator[str]:
    if found[0].is_about_a_refusal:
        yield from _of_refusal(state, action, found[0].expected, found[0].got)
        return
    others = [f"state.players[{s}]" for s in range(len(state.players)) if s != state.to_move]
    own = [each for each in found if not each.path.startswith((*others, "state.edition"))]
    if not own:  # the action is made rightly, and shows where it has no business
        yield COPYING
    if _touches(found, "state.to_move", *others):
        yield "turn.order"
    rest = [each for each in found if each.path != "state.to_move"]
    if isinstance(action, Take):
        yield from _of_take(state, action, rest)
    elif rest:
        if all(".dams[" in each.path and each.path.endswith(".points") for each in rest):
            yield "box.values"
        yield "build.reward"


def _of_take(state: State, take: Take, found: list[Difference]) -> Iterator[str]:
    me = f"state.players[{state.to_move}]"
    if _touches(found, "state.pile") or any(
        each.path == "state.row" or each.path.endswith(".card") for each in found
    ):
        yield "take.refill"
    if _touches(found, f"{me}.hand", f"{me}.garbage", "state.discard"):
        rule = destination_rule(state, take)
        if rule == "take.garbage" and Card.COLLECTOR in state.players[state.to_move].hand:
            yield "take.dispose"
        yield rule
    gained = ["take.stones"] if state.river[take.position].stones else []
    paid = ["take.price"] if take.position else []
    if _touches(found, f"{me}.stones"):
        yield from (*gained, *paid, "take.stones")
    if _touches(found, *(f"state.row[{p}].stones" for p in range(take.position))):
        yield "take.price"
    if _touches(found, "state.row"):
        yield from ("take.refill", *gained, *paid)
    if _touches(found, "state.stacks", f"{me}.dams"):
        yield "turn.one-action"


def _of_refusal(state: State, action: Action, right: str | None, got: Any) -> Iterator[str]:
    order = list(Reason)
    if got is not None and got not in order:
        yield from _wrongly_refused(state, action) if right is None else [PROTOCOL]
    elif got is not None and (right is None or order.index(got) < order.index(Reason(right))):
        if got == Reason.GAME_OVER:
            yield from _ended_early(state) or ENDINGS
        else:
            yield from _features(state, action)
            yield Reason(got).rule
    else:  # the port passed over the right reason
        if got is not None:
            yield "refuse.order"
        yield from _wrongly_allowed(state, action)


def _wrongly_allowed(state: State, action: Action) -> Iterator[str]:
    reason = damit.why_illegal(state, action)
    yield from endings(state)
    if reason == Reason.VALUE_TOO_LOW:
        yield from _features(state, action)
    if reason:
        yield reason.rule


def _features(state: State, action: Action) -> Iterator[str]:
    """Rules that allow this action, and that ports are tempted to make stricter."""
    if isinstance(action, Build):
        if Card.COLLECTOR in action.cards:
            yield "build.collector"
        return
    hand, card = state.players[state.to_move].hand, state.river[action.position].card
    if card == Card.GARBAGE:
        if action.dispose or Card.COLLECTOR in hand:
            yield "take.dispose"
    elif len(hand) >= _MANY_CARDS or any(held[0] == card[0] for held in hand):
        yield "take.hand"


def _wrongly_refused(state: State, action: Action) -> Iterator[str]:
    """The port gave no reason that the rules know."""
    yield from _features(state, action)
    if isinstance(action, Take):
        yield "take.price" if action.position else "turn.one-action"
    else:
        if len(action.cards) >= _MANY_CARDS:
            yield "build.size"
        hand = state.players[state.to_move].hand
        species = [card.species for card in hand if card.species]
        if len(set(species)) < len(species):
            yield "build.species"
        yield "build.value"


def _ended_early(state: State) -> list[str]:
    """The endings that a game in play is near enough for a port to jump to."""
    near = {
        "end.dams": any(not any(stack.points) for stack in state.stacks),
        "end.river": len(state.pile) <= FEWEST_CARDS,
    }
    return [rule for rule in near if near[rule]]


def _of_listing(state: State, found: list[Difference]) -> Iterator[str]:
    if _touches(found, "actions.repeated"):
        yield MOVE_LIST
        return
    for difference in found:
        if difference.path == "actions.illegal":
            yield from _common([_of_extra(state, action) for action in difference.got[:200]])
    for difference in found:
        if difference.path == "actions.missing":
            missing = [damit.parse_action(action) for action in difference.expected[:200]]
            legal = [str(action) for action in damit.legal_actions(state)]
            if difference.expected == legal:
                yield from _ended_early(state)
            if _lacks_a_whole_stack(legal, set(difference.expected)):
                yield "build.stack"
            yield from _common([_wrongly_refused(state, action) for action in missing])
            if Take(0) in missing:
                yield "turn.one-action"


def _lacks_a_whole_stack(legal: list[str], missing: set[str]) -> bool:
    def costs(actions: Iterable[str]) -> set[str]:
        return {action.split()[1] for action in actions if action.startswith("build")}

    return bool(costs(missing) - costs(set(legal) - missing))


def _of_extra(state: State, written: str) -> Iterator[str]:
    try:
        return _wrongly_allowed(state, damit.parse_action(written))
    except damit.InvalidDataError:
        return iter([PROTOCOL if written.startswith(("take", "build", "{")) else "turn.one-action"])


def _common(each: list[Iterator[str]]) -> list[str]:
    """The rules suspected for the most actions."""
    counts = Counter(rule for rules in each for rule in dict.fromkeys(rules))
    return [rule for rule, count in counts.items() if count == max(counts.values())]


def _of_score(state: State, found: list[Difference]) -> Iterator[str]:
    if _touches(found, "over"):
        yield from endings(state) or _ended_early(state) or ENDINGS
    parts = {each.path.rpartition(".")[2] for each in found}
    if "dam_points" in parts:
        yield from ("box.values", "score.dams")
    if "stone_points" in parts:
        yield "score.stones"
    if "penalty" in parts:
        yield "score.garbage"
    if "total" in parts and not parts & {"dam_points", "stone_points", "penalty"}:
        if any(player.garbage for player in state.players):
            yield "score.garbage"
        if any(player.dams for player in state.players):
            yield "score.dams"
        yield "score.stones"
    if _touches(found, "tiebreaks"):
        yield "score.tiebreak"
    if "scores" in parts:
        yield PROTOCOL
    if parts == {"winners"}:
        yield from _of_winners(state, found[0].expected, found[0].got)


def _of_winners(state: State, right: list[int], got: list[Any]) -> Iterator[str]:
    totals = [each.total for each in damit.score(state)]
    if len(right) > 1 and all(seat in right for seat in got):
        yield "score.shared"
    if right and totals.count(max(totals)) > 1:
        yield "score.tiebreak"
    yield "score.winner"


def _of_view(state: State, found: list[Difference]) -> Iterator[str]:
    if any(not each.path.endswith(".hand") for each in found):
        yield "view.table"
    if any(each.path.endswith(".hand") for each in found):
        yield "view.hands"
        yield from endings(state) or _ended_early(state)
