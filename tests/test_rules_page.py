"""The rules page leads from each rule to its code, and has advice for each decided rule."""

import ast
import re

import pytest

from tests.tools.rule_links import LINK, PAGE, rule_functions, with_fresh_links

TEXT = PAGE.read_text("utf-8")
ROWS = re.findall(r"^\| `([a-z]+\.[a-z-]+)` \| .* \| (.*) \| (.*) \|$", TEXT, re.M)
ROWS += re.findall(r"^`(refuse\.order)`: .*?(decided)(.*?)\n\n", TEXT, re.M | re.S)
FUNCTIONS = rule_functions()


def test_every_rule_is_looked_at():
    assert {rule for rule, _, _ in ROWS} == set(re.findall(r"`([a-z]+\.[a-z-]+)`", TEXT))


@pytest.mark.parametrize(("rule", "code"), [(rule, code) for rule, _, code in ROWS])
def test_a_rule_links_to_functions_that_cite_it(rule, code):
    names = re.findall(LINK, code)
    assert names
    assert [
        name for name in names if f"({rule})" not in ast.get_docstring(FUNCTIONS[name][1])
    ] == []


def test_each_link_leads_to_the_first_line_of_its_function():
    assert with_fresh_links(TEXT) == TEXT, "run: python -m tests.tools.rule_links"
    targets = re.findall(rf"^{LINK}: (.*)#L(\d+)$", TEXT, re.M)
    assert targets
    for name, path, line in targets:
        lines = (PAGE.parent / path).read_text("utf-8").splitlines()
        assert lines[int(line) - 1].startswith(f"def {name}(")


def test_each_decided_rule_has_advice_for_a_rulebook_that_differs():
    section = TEXT.partition("## If your rulebook differs")[2]
    advised = set(re.findall(r"^\| [^|]* \| `([a-z]+\.[a-z-]+)` \|", section, re.M))
    assert advised == {rule for rule, basis, _ in ROWS if "decided" in basis.lower()}
