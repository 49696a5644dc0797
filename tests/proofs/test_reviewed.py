"""The check that the core is plain Python, on copies of the package with something added."""

import py_compile
import shutil

import pytest

from . import reviewed

pytestmark = pytest.mark.once


@pytest.fixture
def doubts_after(tmp_path, monkeypatch):
    shutil.copytree(reviewed.SOURCE, tmp_path / "damit", ignore=shutil.ignore_patterns("data"))
    monkeypatch.setattr(reviewed, "SOURCE", tmp_path / "damit")

    def change(old, new, name="_rules/take.py", imported=False):
        """The doubts about the core, and about the function that ends the file."""
        if not imported:
            monkeypatch.setattr(reviewed, "_run_at_import", lambda source: set())
        file = tmp_path / "damit" / name
        text = file.read_text("utf-8")
        assert old in text
        text = text.replace(old, new) if old else f"{text}{new}\n"
        file.write_text(text, "utf-8")
        last = {(str(file), len(text.splitlines()))} if new.startswith("def ") else set()
        return " ".join(reviewed.doubts_about_the_core() + reviewed.doubts_about(last))

    return change


def test_there_is_no_doubt_about_the_shipped_core():
    assert reviewed.doubts_about_the_core() == []


def test_a_reviewed_definition_that_is_gone_is_a_doubt(doubts_after):
    doubts = doubts_after('T = TypeVar("T", bound=type)', "T = int", "_model/value.py")
    assert "_model.value:T " in doubts and "not in the core" in doubts


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("import os", "os"),
        ("from .. import bots", ".bots"),
        ("from .seats import *", "*"),
        ("from collections import __spec__", "__spec__"),
        ("walk = iter", "iter in a constant"),
        ("def helper(size=(ROW_SIZE := 3)):\n    pass", "it runs at import"),
        ("SEATS = list(range(4))", "it runs at import"),
        ("def helper(seats=list(range(4))):\n    pass", "it runs at import"),
        ("from operator import attrgetter as pairwise", "as pairwise"),
        ("def sum(items):\n    return items", "another meaning for sum"),
        ("from . import seats\nF = lambda seats: seats.gi_frame", "another meaning for seats"),
        ("PydanticType = Slot", "another meaning for PydanticType"),
        ("from .._model.value import attrgetter", "attrgetter"),
        ("from .._model import reading\nODD = reading.json", "reading.json"),
        ("import typing\nDEBUG = typing.sys.flags.debug", "typing.sys.flags.debug"),
        ("ODD = '{0.real}'.format(1)", ".format"),
        ("ODD = (x for x in ()).gi_frame", ".gi_frame"),
        ("Slot.stones = 0", "setting .stones"),
        ("if ROW_SIZE:\n    ROW_SIZE = 3", "If"),
        ("class Odd(int):\n    pass", "a class"),
        ("Odd = type(Slot)('Odd', (int,), {})", "type"),
        ("def helper(slot):\n    return slot.__class__", ".__class__"),
        ("def helper(slot: setattr(Slot, 'x', 0)):\n    pass", "setattr"),
        ("@staticmethod\ndef helper():\n    pass", "a decorator"),
        ("def helper():\n    global ROW_SIZE", "Global"),
        ("def helper():\n    try: pass\n    except KeyError: pass", "Try"),
        ("def helper():\n    yield", "Yield"),
        ("def helper(row):\n    return (slot for slot in row)", "an iterator"),
        ("def helper(row):\n    return next(iter(()), iter(row))", "an iterator"),
    ],
)
def test_what_is_not_plain_is_named(doubts_after, text, word):
    assert word in doubts_after("", text).partition("is not plain Python")[2]


def test_a_name_is_defined_once(doubts_after):
    assert "defines take twice" in doubts_after("", "take = why_not_take")


def test_a_package_has_no_code_of_its_own(doubts_after):
    assert "has code in it" in doubts_after("", "take = 1", "_rules/__init__.py")


def test_no_code_lies_beside_what_is_read(doubts_after):
    (reviewed.SOURCE / "_rules" / "seats").mkdir()
    (reviewed.SOURCE / "_more").mkdir()
    doubts = doubts_after("", "from .._more import MORE")
    assert "seats is in the core, and is no module" in doubts and "(._more.MORE)" in doubts


def test_no_code_is_imported_from_where_it_is_not_read(doubts_after):
    (reviewed.SOURCE / "_rules" / "__pycache__").mkdir(exist_ok=True)
    (reviewed.SOURCE / "_rules" / "__pycache__" / "more.py").write_text("MORE = 1", "utf-8")
    doubts = doubts_after("", "from .__pycache__.more import MORE", imported=True)
    assert "more.py is imported with" in doubts


def test_bytecode_that_is_not_its_source_is_a_doubt(doubts_after):
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(reviewed.SOURCE / "_rules" / "take.py", invalidation_mode=unchecked)
    assert ".pyc is imported with" in doubts_after("garbage += 1", "garbage += 2", imported=True)


def test_a_change_to_a_function_that_runs_at_import_is_a_doubt(doubts_after):
    doubts = doubts_after(" in trees if values}", " in trees}", "_model/edition.py", imported=True)
    assert "_read_trees " in doubts and "it runs at import" in doubts


def test_a_change_to_the_counter_is_a_doubt(doubts_after):
    assert "(the counter)" in doubts_after("need > 0 else", "need >= 0 else", "_fast/counting.py")


def test_a_plain_helper_is_no_doubt(doubts_after):
    helper = "def helper(row: object) -> int:\n    return sum(x.stones for _, x in enumerate(row))"
    assert doubts_after("", helper) == ""


def test_a_change_to_a_reviewed_class_is_a_doubt(doubts_after):
    assert "_model.state:Slot " in doubts_after("card: Card", "card: str", "_model/state.py")


def test_so_is_a_change_to_a_special_method(doubts_after):
    assert "__len__ " in doubts_after("return self.size", "return 0", "_fast/listing.py")


def test_so_is_a_change_to_what_reviewed_code_imports(doubts_after):
    old, new = "from operator import attrgetter", "from .cards import attrgetter"
    assert "subclasses_compare_equal " in doubts_after(old, new, "_model/value.py")


def test_a_change_to_its_docstring_is_none(doubts_after):
    assert doubts_after("A card in the river.", "A card.", "_model/state.py") == ""


def test_running_code_from_outside_the_core_is_a_doubt():
    assert "outside the core" in reviewed.doubts_about({(shutil.__file__, 1)})[0]
