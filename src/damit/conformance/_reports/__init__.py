"""What every form of the report says: the causes, the verdict, and what was not checked."""

from collections import Counter
from collections.abc import Callable, Iterator

import attrs

from damit import Edition

from ..._model.edition import is_provisional
from ...render._words import counted, listed
from ...schemas._protocol import LIVE_OPS, OPS, REQUIRED_OPS
from .._results import (
    CARRIED_OVER,
    COPYING,
    ENCODING,
    LIMITS,
    MOVE_LIST,
    PROTOCOL,
    STALE,
    UNKNOWN,
    Group,
    Results,
)
from .._rules_in_play import rule_texts

_NOT_RULES = {
    PROTOCOL: "The form of the answer is wrong: a field is missing, has the wrong type, is out of"
    " order, or is a reason that the rules do not have. Or else the loop around the rules is"
    " wrong: play goes on after a refusal, and an index counts from 0.",
    STALE: "The port gives an answer that was right at an earlier step of the same game. Look for"
    " a cache or a running total that this action should have changed.",
    COPYING: "A change shows where it should not. Look for a refused action that is not wholly"
    " undone, or for a shallow copy: a list that two players, two steps, two copies of a game, or"
    " a game and its edition share. In perft, a game that ends early counts nothing.",
    MOVE_LIST: "The list of legal actions has one twice. Identical cards make one build, not"
    " several. Or else two builds share the memory of their cards: copy them as you list them.",
    LIMITS: "The port is right on small cases, and wrong past some size or number. Look for a fixed"
    " array or a narrow integer. The porting guide lists the largest value of each.",
    CARRIED_OVER: "The answer depends on earlier requests. Look for a cache, or for something that"
    " is set up once and used again. A port keeps nothing between requests.",
    ENCODING: "The port reads or writes text that is not ASCII as something other than UTF-8.",
    UNKNOWN: "Only whole games or perft counts differ, which any rule could cause. If apply and"
    " legal_actions pass, look at the loop around them: an index counts from 0, a game that ends"
    " early counts nothing, and a state must not be changed in place.",
}
_BEYOND_PLAY = {
    "new_game": "dealing from a seed",
    "apply": "states that play does not reach",
    "view": "views",
}


def cause_text(cause: str) -> str:
    return _NOT_RULES.get(cause) or rule_texts()[cause]


def edition_words(edition: Edition) -> str:
    return edition.name + (" (not the publisher's numbers)" if is_provisional(edition) else "")


@attrs.frozen
class Report:
    results: Results
    seed: str
    edition: Edition | None
    # The command that runs the cases with these ids, or for None the same run as this.
    command: Callable[[list[str] | None], str]

    def rerun(self, group: Group) -> str:
        return self.command(group.rerun)

    def not_checked(self) -> list[str]:
        results = self.results
        gaps = []
        for why, total in Counter(why for _, why in results.skipped).items():
            ops = dict.fromkeys(case.op for case, reason in results.skipped if reason == why)
            gaps.append(f"{counted(total, 'vector')} {why} ({', '.join(ops)})")
        if any(op in results.ops for op in LIVE_OPS):
            gaps += [words for op, words in _BEYOND_PLAY.items() if op in results.lacking]
        elif "play" in results.lacking:
            gaps.append("what the port keeps from one move of a game to the next")
        if "trace" in results.lacking:
            gaps.append("answers between moves, where a cache goes stale (the op trace)")
        gaps += results.gaps
        is_live = results.name is not None and results.passed_in_log is None
        if is_live and not (results.passed_in_games or results.shrunk):
            gaps.append("random games")
        if self.edition:
            gaps.append(f"every edition but {edition_words(self.edition)}")
        if results.interrupted:
            gaps.append("the rest, as the run was interrupted")
        return gaps

    def notes(self) -> Iterator[str]:
        results = self.results
        is_empty = not (results.passes or results.wrong or results.unserved)
        if is_empty and results.passed_in_log is not None:
            yield "The log has no line to check."
        elif is_empty and results.name:
            yield "No case was run: the port's ops, --only and --skip leave none."
        yield from results.advice
        if required := results.lacking_required:
            yield f"Required, but not among the ops of hello: {', '.join(required)}."
            yield "A port that cannot load a state may offer the op trace in their place."
        unknown = [op for op in results.ops if op not in (*OPS, "hello")]
        if results.lacking and unknown:
            yield f"The protocol has no op named {', '.join(unknown)[:200]}."
        if gaps := self.not_checked():
            yield f"Not checked: {'; '.join(gaps)}."

    def verdict(self) -> str:
        results = self.results
        name = results.name or "the port"
        passed = counted(len(results.passed), "vector")
        if results.passed_in_games:
            passed += f" and {counted(results.passed_in_games, 'case')} from random games"
        if results.passed_in_log is not None:
            passed = f"{counted(results.passed_in_log, 'line')} of the log"
        if results.verdict == "wrong":
            wrong = counted(sum(len(group.failures) for group in results.wrong), "wrong answer")
            return f"{name} is wrong: {wrong}; {passed} passed."
        if results.verdict == "unchecked":
            return f"{name} could not be checked in full; {passed} passed."
        if results.verdict == "partial":
            return f"{name}: partial check; {passed} passed."
        scope = ""
        if set(results.lacking) & set(REQUIRED_OPS):
            scope = f", through {listed([op for op in OPS if op in results.ops])} alone"
        elif results.lacking:
            scope = f", without the optional {', '.join(results.lacking)}"
        return f"{name} conforms{scope}: {passed} passed."
