"""The shipped vectors are fresh, permanent, right by the naive model, and fit the schemas."""

import json
import re

import jsonschema
import pytest
from hypothesis import given, settings

import damit
from damit.conformance._requests import respond
from damit.conformance._rules_in_play import DATA, rule_texts
from damit.conformance._vectors import first_versions, shipped_vectors
from damit.testing import editions, states
from tests import naive
from tests.conformance import running
from tests.support import CHECKPOINTS, ROOT
from tests.tools.vectors import data_files, fingerprint

VECTORS = shipped_vectors()


def test_the_vectors_are_fresh():
    shipped = {file.name: file.read_text("utf-8") for file in DATA.iterdir()}
    fresh = data_files((ROOT / "docs/rules.md").read_text("utf-8"))
    stale = [name for name in shipped | fresh if shipped.get(name) != fresh.get(name)]
    assert not stale, "run: nox -s vectors"


def test_no_released_vector_was_changed_or_withdrawn():
    released = (ROOT / "tests/data/released_vectors.txt").read_text().splitlines()
    assert set(released) == set(map(fingerprint, VECTORS))


def test_ids_are_unique_and_need_no_quoting():
    assert len({case.id for case in VECTORS}) == len(VECTORS) >= 800
    assert all(re.fullmatch(r"[\w./+-]+", case.id, re.ASCII) for case in VECTORS)


def test_every_rule_and_every_refusal_has_vectors_of_its_own():
    assert {case.rules[0] for case in VECTORS} == set(rule_texts())
    assert {rule for case in VECTORS for rule in case.rules} == set(rule_texts())
    refusals = {case.response.get("illegal") for case in VECTORS}
    assert refusals == {None, *damit.Reason} - {"not-your-turn"}


def test_the_naive_model_agrees_with_every_vector():
    assert [case.id for case in VECTORS if naive.respond(case.request) != case.response] == []


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported") / "new" / "folder"
    assert running.damit("vectors", folder).returncode == 0
    return folder


@pytest.fixture(scope="module")
def schemas(exported):
    found = {}
    for file in (exported / "schemas").iterdir():
        schema = json.loads(file.read_text())
        jsonschema.Draft202012Validator.check_schema(schema)
        found[file.name.removesuffix(".schema.json")] = jsonschema.Draft202012Validator(schema)
    return found


@pytest.mark.once
def test_the_exported_vectors_fit_their_schema(exported, schemas):
    total = 0
    for file in [*(exported / "vectors").iterdir(), exported / "play/play.json"]:
        document = json.loads(file.read_text())
        schemas["vectors"].validate(document)
        total += len(document["vectors"])
    assert total == len(VECTORS)


@settings(max_examples=15)
@given(states(edition=editions()))
def test_every_document_fits_its_schema(schemas, state):
    record = damit.Record(state, damit.legal_actions(state)[-2:])
    values = [state.edition, state, damit.view(state, 0), damit.view(state, None), record]
    for value in values:
        schemas[type(value).__name__.lower()].validate(damit.to_data(value))


def test_hello_and_errors_fit_the_schemas(schemas):
    hello = {"id": 1, "op": "hello", "protocol": 1}
    schemas["request"].validate(hello)
    for line in (json.dumps(hello).encode(), b"?", b'{"id": 1}'):
        schemas["response"].validate(respond(line))


@pytest.mark.parametrize(
    "change", [{"to_move": 4}, {"pile": ["O4"]}, {"row": []}, {"seed": "42"}, {"to_move": True}]
)
def test_a_schema_refuses_a_wrong_shape(schemas, change):
    state = CHECKPOINTS["state_after_20_actions"]
    assert schemas["state"].is_valid(state)
    assert not schemas["state"].is_valid(state | change)
    assert not schemas["response"].is_valid({"id": 1, "state": state | change})


def test_the_documents_in_the_docs_are_what_damit_writes():
    page = (ROOT / "docs/formats.md").read_text("utf-8")
    edition, state, view = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.S))
    assert edition == damit.to_data(damit.PROVISIONAL)
    assert view == damit.to_data(damit.view(damit.from_data(state, damit.State), 1))


def test_exporting_onto_a_file_is_a_clear_error(tmp_path):
    (tmp_path / "vectors").write_text("mine")
    run = running.damit("vectors", tmp_path)
    assert run.returncode == 2
    assert "vectors: File exists" in run.stderr
    assert (tmp_path / "vectors").read_text() == "mine"
