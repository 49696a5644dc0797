"""Points the links of docs/rules.md at the lines where their functions now start.

Run `python -m tests.tools.rule_links` after a change to `_rules`.
"""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "rules.md"
LINK = r"\[`(\w+)`\]"


def rule_functions():
    """Each function of `_rules` by its name, with its file."""
    return {
        node.name: (file, node)
        for file in sorted(ROOT.glob("src/damit/_rules/*.py"))
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.FunctionDef)
    }


def with_fresh_links(page):
    text = re.sub(rf"^{LINK}: .*\n", "", page, flags=re.M)
    functions = rule_functions()
    for name in sorted(set(re.findall(rf"{LINK}(?!\()", text))):
        file, node = functions[name]
        text += f"[`{name}`]: ../{file.relative_to(ROOT).as_posix()}#L{node.lineno}\n"
    return text


if __name__ == "__main__":
    PAGE.write_text(with_fresh_links(PAGE.read_text("utf-8")), "utf-8", newline="\n")
