"""Writes this version's vectors and the page of examples: `python -m tests.tools.vectors`.

Those of earlier versions are released, and their files never change. To add vectors, add a function
that yields them to `GROUPS`. When a version is released, pin its file in `RELEASED`, and empty
`GROUPS`.
"""

import json
import lzma
import re
from itertools import chain

import attrs

import damit
from damit._model.edition import DEFAULT_EDITION
from damit.conformance._answers import traceable
from damit.conformance._cases import make_case, vector_line, write_vectors
from damit.conformance._scenes import scenes_in, ties
from damit.conformance._scenes.ladders import ladders_in
from damit.conformance._scenes.scene import edition_tag
from damit.conformance._vectors import vectors_by_version
from damit.schemas._protocol import MOST_ACTIONS
from tests.support import ROOT
from tests.tools.examples import example_vectors
from tests.tools.examples.page import page

VERSION = "2.0.0"
RELEASED = {  # the SHA-256 of each vector file, before it is compressed
    "1.0.0": "775460a278dcd9931491e8cd1c0f13f0614035f15e4b1e3d5a01353df5b91a57",
    "1.1.0": "75446a40915ea5bf428d41ea023a057a57e9a0c858111b46f481a59d12ccdbc4",
}
FOLDER = ROOT / "src/damit/conformance/data"
LONG_GAME = 24  # actions


def traces_in_the_default_edition():
    tag = edition_tag(DEFAULT_EDITION)
    cases = [case for scene in scenes_in(DEFAULT_EDITION) for case in scene.cases(tag, ["trace"])]
    yield from without_repeats(cases)
    for ladder in ladders_in(DEFAULT_EDITION):
        if not ladder.tag.endswith(("/list", "/cards-named")):  # that of the hand lists as many
            yield from ladder.cases(ladder.rungs[-1], ["trace"])


def traces_of_every_tie():
    """Each needs a whole game, so these are in an edition of few cards."""
    trees = dict.fromkeys("OPW", (1, 1, 2, 3))
    edition = attrs.evolve(DEFAULT_EDITION, name="short", trees=trees, collectors=1, garbage=5)
    for scene in ties.scenes(edition):
        if " in game " not in scene.name:
            yield from scene.cases(edition_tag(edition), ["trace"])


def traces_in_other_editions():
    """The games of the released vectors of play, if they are short enough to trace."""
    first, default = map(damit.to_data, (damit.PROVISIONAL, DEFAULT_EDITION))
    cases = []
    for case in vectors_by_version()["1.1.0"]:
        # The first edition differs from the default only in its dam cards.
        is_new = case.edition_data != first or "/play-3-less-" in case.id or not case.length
        if case.op == "play" and case.edition_data != default and is_new:
            play = case.arguments()
            if "/limit/dams-in-play/" in case.id:  # by then a score has passed 16 bits
                play["actions"] = play["actions"][:80]
            trace = traceable(play, MOST_ACTIONS)
            if trace == play and "/limit-collectors/" not in case.id:  # the oaks are as many
                id = case.id.replace("/play-", "/trace-")
                cases.append(make_case(id, case.description, case.rules[:1], "trace", **trace))
    return without_repeats(cases)


def without_repeats(cases):
    """Traces are large. Of long games that end alike, only the smallest is kept."""
    kept = {}
    for case in sorted(cases, key=lambda case: len(vector_line(case))):
        state, winners = case.reached["state"], case.reached["winners"]
        outcome = len(state["players"]), len(winners), bool(state["pile"])
        kind = str(state["edition"]), case.rules[0].partition(".")[0], *outcome
        kept.setdefault(kind if len(case.request["actions"]) > LONG_GAME else case.id, case.id)
    return [case for case in cases if case.id in kept.values()]


GROUPS = [
    traces_in_the_default_edition,
    traces_of_every_tie,
    traces_in_other_editions,
    example_vectors,
]


def new_vectors():
    return write_vectors(chain.from_iterable(group() for group in GROUPS))


def rule_texts():
    """Each rule's id and its text on the rules page, without Markdown."""
    text = (ROOT / "docs/rules.md").read_text("utf-8")
    rules = dict(re.findall(r"^\| `([a-z]+\.[a-z-]+)` \| (.*?) \|", text, re.M))
    reasons = re.findall(r"^\| `([a-z-]+)` \|", text, re.M)
    order = "An illegal action is refused with the first of these reasons that applies"
    rules["refuse.order"] = f"{order}: {', '.join(reasons)}."
    return {rule: re.sub(r"[*`]", "", text) for rule, text in rules.items()}


if __name__ == "__main__":
    (FOLDER / f"{VERSION}.json.xz").write_bytes(lzma.compress(new_vectors().encode()))
    (FOLDER / "rules.json").write_bytes(f"{json.dumps(rule_texts(), indent=1)}\n".encode())
    (ROOT / "docs/examples.md").write_bytes(page().encode())
