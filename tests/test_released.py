"""What is released stays as it is: names, signatures, flags, formats and orders.

A failure here means that users' programs or files would break. Add to the pinned files when
something new is made public, and never change what is in them. The frameworks' encodings are
pinned in tests/envs, and the vectors in tests/conformance.
"""

import enum
import hashlib
import inspect
import json
import pkgutil
import re
from importlib import metadata

import click
import pytest
from click.testing import CliRunner

import damit
from damit import bots, envs, render, schemas, simulation, testing
from damit.cli._app import app
from damit.conformance._cases import read_vectors, write_vectors
from damit.envs import pettingzoo
from tests.conformance.running import check
from tests.conformance.wrong_ports import write_port
from tests.support import DATA, FULLEST_HAND, RECORD, ROOT

PUBLIC_MODULES = [damit, bots, envs, pettingzoo, render, schemas, simulation, testing]
CONSTRUCTED = ["Build", "Edition", "Fault", "Record", "Stack", "Take"]  # by users
SAMPLES = DATA / "formats"


def signature(function):
    """Names, kinds and defaults. The types are pinned by tests/typing/api.py."""
    parameters = [
        p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters)).replace(repr(damit.PROVISIONAL_2), "PROVISIONAL_2")


def python_lines():
    for module in PUBLIC_MODULES:
        for name in module.__all__:
            value, full = getattr(module, name), f"{module.__name__}.{name}"
            callable_by_users = inspect.isfunction(value) or name in CONSTRUCTED
            yield full + (signature(value) if callable_by_users else "")
            if isinstance(value, enum.EnumType):
                yield from (f"{full}.{member.name} = {member.value}" for member in value)
            if isinstance(value, type):
                ours = [cls for cls in value.__mro__ if cls.__module__.startswith("damit")]
                own = {name for cls in ours for name in (*vars(cls), *inspect.get_annotations(cls))}
                own -= set(getattr(value, "__members__", ()))
                yield from (f"{full}.{each}" for each in sorted(own) if not each.startswith("_"))
    game = pettingzoo.env()
    game.reset()
    for name in ("agent_selection", "agents", "last"):  # PettingZoo's wrapper provides these
        if hasattr(game, name):
            yield f"damit.envs.pettingzoo.Environment.{name}"


def command_lines():
    context = click.Context(app)
    for name in app.list_commands(context):
        yield f"damit {name}"
        for parameter in app.get_command(context, name).params:
            yield f"damit {name} {' '.join(parameter.opts)}"


def extends(line, pinned):
    """The same line, or the same function with more keyword arguments that have defaults."""
    start = pinned.removesuffix(")")
    more = r"(, \w+=[^,]+)+\)" if "*" in pinned else r", \*(, \w+=[^,]+)+\)"
    return line == pinned or (start != pinned and re.fullmatch(re.escape(start) + more, line))


def test_the_public_names_signatures_and_flags():
    public = [*python_lines(), *command_lines()]
    pins = (DATA / "released_api.txt").read_text().splitlines()
    assert [pin for pin in pins if not any(extends(line, pin) for line in public)] == []
    assert [line for line in public if line not in pins] == []


@pytest.mark.parametrize(
    ("pinned", "line", "compatible"),
    [
        ("f(a, b=1)", "f(a, b=1, *, c=None, d=False)", True),
        ("f(a, *, b=1)", "f(a, *, b=1, c=None)", True),
        ("f(a)", "f(a, b)", False),
        ("f(a)", "f(a, *, b)", False),
        ("f(a)", "f(a, /)", False),
        ("f(a)", "f(a=1)", False),
        ("f(a)", "f(ab)", False),
        ("f(a, b=1)", "f(a)", False),
        ("f(a, b=1)", "f(a, b=10)", False),
        ("f(a, b=1)", "f(a, *, b=1)", False),
        ("f(a, *, b=1)", "f(a, *, b=1, c)", False),
        ("f(a, *, b=1)", "f(a, *, b=1, c=1, d)", False),
        ("f(a, *, b=1)", "f(a, *, b=1, c, d=1)", False),
        ("Card.A1 = A1", "Card.A1 = A10", False),
        ("damit check --only", "damit check --only-one", False),
    ],
)
def test_a_pin_allows_only_compatible_changes(pinned, line, compatible):
    assert bool(extends(line, pinned)) == compatible


@pytest.mark.parametrize("cls", [damit.Card, damit.Reason])
def test_the_order_of_an_enum(cls):
    pins = (DATA / "released_api.txt").read_text()
    assert re.findall(rf"^damit\.{cls.__name__}\.\w+ = (.+)", pins, re.M) == list(cls)


def test_no_other_module_is_public():
    found = {each.name for each in pkgutil.walk_packages(damit.__path__, "damit.")}
    with_nothing_to_import = {"damit.cli", "damit.conformance", "damit.envs.openspiel"}
    public = {name for name in found if "._" not in name} - with_nothing_to_import
    assert public == {module.__name__ for module in PUBLIC_MODULES[1:]}


def test_the_version_is_the_installed_one_and_the_newest_in_the_changelog():
    versions = re.findall(r"(?m)^## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    assert damit.__version__ == metadata.version("damit") == versions[0]


def test_the_first_edition_keeps_its_numbers():
    assert (
        damit.loads((SAMPLES / "edition-1.json").read_bytes(), damit.Edition) == damit.PROVISIONAL
    )


@pytest.mark.parametrize("cls", [damit.Edition, damit.State, damit.View, damit.Record])
def test_a_stored_document_opens_whole(cls):
    stored = (SAMPLES / f"{cls.__name__.lower()}-1.json").read_text()
    assert damit.dumps(damit.loads(stored, cls)) == stored.strip()


def test_a_stored_vector_file_opens_whole():
    stored = (SAMPLES / "vectors-1.json").read_bytes()
    assert json.loads(write_vectors(read_vectors(stored))) == json.loads(stored)


def shape(data, path=""):
    """Every key, at any depth, with the type of its value."""
    if isinstance(data, dict):
        return {each for key in data for each in shape(data[key], f"{path}.{key}")}
    if isinstance(data, list):
        return {each for item in data for each in shape(item, f"{path}[]")}
    return {(path, data if path == ".format" else type(data).__name__)}


def check_report(folder):
    slips = ("player.stones // 2", "player.stones", "    return seen\n", "    exit('?')\n")
    options = ["--only=score.stones/3,view.hands/empty", "--games=0"]
    return check(write_port(folder / "port.py", *slips), *options).report


def test_the_reports_keep_their_keys(tmp_path):
    simulated = CliRunner().invoke(app, ["simulate", "--games=2", "--json"]).stdout
    for name, report in [("check", check_report(tmp_path)), ("simulation", json.loads(simulated))]:
        assert shape(json.loads((SAMPLES / f"{name}-1.json").read_text())) <= shape(report)


def test_the_shuffle():
    assert damit.new_game(2, seed=42, edition=damit.PROVISIONAL) == RECORD.start


def test_determinize():
    guess = damit.determinize(damit.view(damit.replay(RECORD)[20], 0), seed=7)
    assert " ".join(guess.players[1].hand) == "O1 P1 P3"
    assert " ".join(guess.pile) == (
        "B1 P2 E3 C E1 A3 W2 G G A3 W1 A2 B2 O3 B3 A2 C P2 C G G M1 G"
        " E2 G P3 B1 M3 O1 W2 P1 W1 C C O2 C O2 G C W3 C G B2 E2 C E1"
    )


@pytest.mark.parametrize(
    ("minimal", "digest"), [(False, "23d4c3df9c0f5465"), (True, "f9f5fa49560d2df1")]
)
def test_the_order_of_legal_actions(minimal, digest):
    hoard = damit.legal_actions(damit.arrange(hands=[FULLEST_HAND, []]), minimal=minimal)
    lists = [damit.legal_actions(state, minimal=minimal) for state in damit.replay(RECORD)]
    text = "\n".join(", ".join(map(str, actions)) for actions in [*lists, hoard[::97]])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest
