"""Every rule id is cited by the code and by a test, and nothing cites an id that is not one."""

import ast
import io
import re
import tokenize

import damit
from tests.support import ROOT

RULES = (ROOT / "docs" / "rules.md").read_text("utf-8")
IDS = set(re.findall(r"^(?:\| )?`([a-z]+\.[a-z-]+)`", RULES, re.MULTILINE))
GROUPS = "|".join(sorted({rule.split(".")[0] for rule in IDS}))
LIKE_AN_ID = re.compile(rf"(?<![\w./-])(?:{GROUPS})\.[a-z]+(?:-[a-z]+)*(?![\w(\[])")
# Text may also name an attribute or a file, which is no citation.
NOT_IDS = {
    f"{cls.__name__.lower()}.{name}"
    for cls in (damit.View, damit.Score, damit.Take, damit.Build)
    for name in [*dir(cls), *cls.__annotations__]
} - IDS
# A wrong id, for a test of how it is refused, and the name of an unknown in the proofs.
ONLY_IN_TESTS = {"take.prize", "box.stones"}
FILE_NAME = re.compile(r"\.(py|cfg|json|jsonl|md|svg|txt|js|mjs)$")


def cited_in(source):
    """Ids count in comments and in strings, docstrings among them, and never in code."""
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    texts = [token.string for token in tokens if token.type == tokenize.COMMENT]
    constants = [node.value for node in ast.walk(ast.parse(source)) if type(node) is ast.Constant]
    texts += [value for value in constants if isinstance(value, str)]
    found = set(LIKE_AN_ID.findall("\n".join(texts))) - NOT_IDS
    return {name for name in found if not FILE_NAME.search(name)}


def cited_by(pattern):
    paths = [path for path in ROOT.glob(pattern) if not path.samefile(__file__)]
    assert paths
    return {str(path.relative_to(ROOT)): cited_in(path.read_text("utf-8")) for path in paths}


def test_the_ids_are_read_from_every_row_of_the_rules():
    mentioned = set(re.findall(r"`([a-z]+\.[a-z-]+)`", RULES))
    assert mentioned == IDS >= {"box.cards", "refuse.order"} | {each.rule for each in damit.Reason}


def test_what_counts_as_a_citation():
    source = '''
"""Pays (take.price), and ends: end.at-once. See view.seat, view.pile_top and setup.py."""
print(build.cards, f"{take.dispose} (score.nothing)", self.turn.order)  # box.dams
'''
    assert cited_in(source) == {"take.price", "end.at-once", "score.nothing", "box.dams"}


def test_the_core_cites_every_rule():
    assert IDS.difference(*cited_by("src/damit/_*/*.py").values()) == set()


def test_the_tests_of_the_core_cite_every_rule():
    assert IDS.difference(*cited_by("tests/core/test_*.py").values()) == set()


def test_nothing_cites_a_rule_that_does_not_exist():
    tests = {path: names - ONLY_IN_TESTS for path, names in cited_by("tests/**/*.py").items()}
    cited = cited_by("src/**/*.py") | tests
    assert {path: names - IDS for path, names in cited.items() if names - IDS} == {}
