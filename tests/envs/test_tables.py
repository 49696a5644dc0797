"""The tables of docs/frameworks.md come from the encoder.

To rewrite them, run `python -m tests.envs.test_tables`.
"""

import re
from itertools import groupby

from damit.envs import ACTION_NAMES
from damit.envs._observations import CARDS, FIELDS, SECRET_FIELDS, layout
from tests.support import ROOT

PAGE = ROOT / "docs" / "frameworks.md"


def table(head, rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in [head, *rows]]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def actions():
    rows = []
    for _, group in groupby(enumerate(ACTION_NAMES), key=lambda step: step[1].split()[0]):
        numbers, names = zip(*group, strict=True)
        if len(names) == 1:
            rows.append((numbers[0], f"`{names[0]}`"))
        else:
            steps = f"`{names[0]}`, `{names[1]}`, ... `{names[-1]}`"
            rows.append((f"{numbers[0]} to {numbers[-1]}", steps))
    return table(["numbers", "steps"], rows)


def parts(fields):
    where = layout(FIELDS + SECRET_FIELDS)
    rows = [
        (f"`{name}`", f"{where[name].start}:{where[name].stop}", f"{most:,}", meaning)
        for name, _, most, meaning in fields
    ]
    return table(["part", "slice", "at most", "holds"], rows)


def observation():
    return f"{parts(FIELDS)}\n\nCards are numbered from 0, in the order `{' '.join(CARDS)}`."


def state():
    return parts(SECRET_FIELDS)


def up_to_date(page):
    for make in (actions, observation, state):
        start, end = f"<!-- generated: {make.__name__} -->\n", "<!-- end -->"
        page, found = re.subn(f"{start}.*?{end}", f"{start}{make()}\n{end}", page, flags=re.S)
        assert found == 1, start
    return page


def test_the_tables_are_up_to_date():
    page = PAGE.read_text("utf-8")
    assert page == up_to_date(page), "run python -m tests.envs.test_tables"


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text("utf-8")), "utf-8")
