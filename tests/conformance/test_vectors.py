"""The shipped vectors are fresh, permanent, right by the specification, and fit the schemas."""

import json
import lzma
import os
import re
import shutil
import subprocess
from hashlib import sha256

import attrs
import jsonschema
import pytest
from hypothesis import given, settings

import damit
from damit.conformance._answers import respond
from damit.conformance._cases import Case, read_vectors, write_vectors
from damit.conformance._rules_in_play import DATA, rule_texts
from damit.conformance._vectors import vectors_by_version
from damit.schemas._protocol import OPS, RULES
from damit.testing import editions, states
from tests.conformance import running
from tests.conformance.in_process import InProcessPort
from tests.support import CHECKPOINTS, ROOT, need_node
from tests.tools import vectors as tool

VECTORS = running.vectors()


def stored(version):
    return lzma.decompress((DATA / f"{version}.json.xz").read_bytes())


@pytest.mark.once
def test_the_vectors_are_fresh():
    is_fresh = stored(tool.VERSION) == tool.new_vectors().encode()
    assert is_fresh, "run: nox -s vectors"


def test_the_rules_are_those_of_the_rules_page():
    assert rule_texts() == tool.rule_texts(), "run: nox -s vectors"
    assert tuple(rule_texts()) == RULES


def test_no_released_vector_was_changed_or_withdrawn():
    versions = vectors_by_version().keys() - {tool.VERSION}
    assert {each: sha256(stored(each)).hexdigest() for each in versions} == tool.RELEASED


def test_ids_are_unique_and_need_no_quoting():
    assert len({case.id for case in VECTORS}) == len(VECTORS) >= 800
    assert all(re.fullmatch(r"[\w./+-]+", case.id, re.ASCII) for case in VECTORS)


def test_every_rule_and_every_refusal_has_vectors_of_its_own():
    assert {case.rules[0] for case in VECTORS} == set(rule_texts())
    assert {rule for case in VECTORS for rule in case.rules} == set(rule_texts())
    refusals = {case.response.get("illegal") for case in VECTORS}
    assert refusals == {None, *damit.Reason} - {"not-your-turn"}


@pytest.mark.once
def test_the_specification_agrees_with_every_vector():
    port = InProcessPort()
    assert [case.id for case in VECTORS if port.ask(case.request) != case.response] == []


def test_each_exported_file_is_small_enough_to_be_read_back(exported):
    assert max(file.stat().st_size for file in exported.glob("*/*.json")) < 16 * 2**20


def test_the_manifest_says_what_wrote_the_export_and_when_each_vector_came(exported):
    manifest = json.loads((exported / "manifest.json").read_text())
    assert manifest["damit"] == damit.__version__
    assert manifest["since"].keys() == {case.id for case in VECTORS}
    assert list(manifest["since"].values()).count("1.0.0") == 1163
    assert all((exported / path).is_file() for path in manifest["files"].values())
    sample = json.loads((ROOT / "tests/data/formats/export-1.json").read_text())
    assert sample.keys() <= manifest.keys()
    assert sample["format"] == manifest["format"]
    for key in ("files", "since"):
        assert sample[key].items() <= manifest[key].items()


@pytest.mark.once
def test_the_test_runner_of_the_first_release_passes_todays_export(exported, tmp_path):
    """It reads every file in vectors/, and its port has no play."""
    need_node()
    shutil.copy(ROOT / "tests/data/formats/vectors-1.test.mjs", tmp_path)
    rules = (ROOT / "docs/examples/js/rules.mjs").read_text("utf-8")
    assert rules.count("\n  play,\n") == 1
    (tmp_path / "rules.mjs").write_text(rules.replace("\n  play,\n", "\n"), "utf-8")
    environment = os.environ | {"DAMIT_VECTORS": str(exported)}
    run = subprocess.run(
        ["node", "vectors-1.test.mjs"], cwd=tmp_path, env=environment, capture_output=True
    )
    assert run.returncode == 0


@pytest.mark.once
def test_an_export_may_be_in_one_edition_and_hold_random_games(tmp_path):
    edition = attrs.evolve(
        damit.PROVISIONAL_2, name="few", trees={"O": [1, 3]}, garbage=2, collectors=3
    )
    (file := tmp_path / "few.json").write_text(damit.dumps(edition))
    running.damit("vectors", "--edition", file, "--games=2", "--seed=x", tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert (manifest["edition"], manifest["games"], manifest["seed"]) == ("few", 2, "x")
    for path in manifest["files"].values():
        cases = [Case(**each) for each in json.loads((tmp_path / path).read_text())["vectors"]]
        assert all(case.edition_data == damit.to_data(edition) for case in cases)
        assert cases[-1].id.startswith("random-1-")
        assert InProcessPort().ask(cases[-1].request) == cases[-1].response


def test_a_stored_file_of_play_vectors_opens_whole():
    stored = (ROOT / "tests/data/formats/vectors-1-play.json").read_bytes()
    assert json.loads(write_vectors(read_vectors(stored))) == json.loads(stored)


def test_each_built_in_edition_has_vectors_of_every_op():
    for edition in (damit.PROVISIONAL, damit.PROVISIONAL_2):
        data = damit.to_data(edition)
        assert {case.op for case in VECTORS if case.edition_data == data} == set(OPS)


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
    import jsonschema_rs  # jsonschema would take minutes over them all

    validator, total = jsonschema_rs.Draft202012Validator(schemas["vectors"].schema), 0
    for file in [*(exported / "vectors").iterdir(), *exported.glob("[pt]*/*.json")]:
        document = json.loads(file.read_text())
        validator.validate(document)
        assert not validator.is_valid(document | {"vectors": [document["vectors"][0] | {"id": 1}]})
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
    assert edition == damit.to_data(damit.PROVISIONAL_2)
    assert view == damit.to_data(damit.view(damit.from_data(state, damit.State), 1))


def test_exporting_onto_a_file_is_a_clear_error(tmp_path):
    (tmp_path / "vectors").write_text("mine")
    run = running.damit("vectors", tmp_path)
    assert run.returncode == 2
    assert str(tmp_path / "vectors") in run.stderr
    assert (tmp_path / "vectors").read_text() == "mine"
