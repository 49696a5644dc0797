"""damit's values in pydantic and FastAPI."""

import dataclasses
import json
import subprocess
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import attrs
import jsonschema
import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    PlainSerializer,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    field_serializer,
)

import damit
from damit import Action, Build, Card, Edition, Record, Score, State, Take, View, render
from damit.schemas import schema
from tests.core.tools import GONE, changed

STATE = damit.arrange(hands=[["B2", "O3"], ["C"]], built=[[3], []], garbage=[0, 4])
VIEW = damit.view(STATE, 0)
BUILD = Build(5, ["B2", "O3"])
VALUES = [
    *(STATE.edition, STATE, VIEW, Record(STATE, [BUILD]), Take(1, dispose=True), BUILD),
    *(STATE.row[0], STATE.stacks[0], STATE.players[0], STATE.players[0].dams[0], VIEW.players[1]),
    *(damit.score(STATE)[1], render.describe(STATE, BUILD), render.describe(VIEW, Take(1))),
]
each_value = pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)


@each_value
def test_a_value_goes_to_json_that_fits_its_schema_and_comes_back(value):
    adapter = TypeAdapter(type(value))
    text, data = adapter.dump_json(value), adapter.dump_python(value, mode="json")
    assert repr(data) == repr(json.loads(text))
    assert adapter.validate_json(text, strict=True) == adapter.validate_python(data) == value
    assert adapter.json_schema() == adapter.json_schema(mode="serialization")
    jsonschema.validate(data, adapter.json_schema())
    with pytest.raises(ValidationError):
        adapter.validate_python(data, strict=True)


@each_value
def test_in_python_a_value_stays_itself(value):
    adapter = TypeAdapter(type(value))
    assert adapter.validate_python(value) is adapter.dump_python(value) is value


def test_documents_and_their_schemas_are_damits_own():
    adapter = TypeAdapter(State)
    assert adapter.dump_python(STATE, mode="json") == damit.to_data(STATE)
    described = adapter.json_schema()
    assert described["properties"] == schema("state")["properties"]
    assert described["$defs"]["Edition"] == schema("state")["$defs"]["Edition"]


def test_an_outcome_keeps_its_name():
    adapter = TypeAdapter(render.Outcome)
    data = adapter.dump_python(render.describe(STATE, BUILD, names=["Otter", ""]), mode="json")
    assert data == {
        "seat": 0,
        "name": "Otter",
        "action": "build 5 B2 O3",
        "card_taken": None,
        "stones_paid": 0,
        "stones_gained": 0,
        "cards_discarded": ["B2", "O3"],
        "dam_won": {"cost": 5, "points": 8},
        "ends_game": False,
        "text": "Otter builds a dam of cost 5 with B2 O3 and scores 8 points.",
    }
    assert str(adapter.validate_python(data)) == data["text"]
    assert adapter.validate_python(data).to_data() == data


def as_dataclass(data):
    if isinstance(data, dict):
        return dataclasses.make_dataclass("Twin", [(key, Any) for key in data])(
            *map(as_dataclass, data.values())
        )
    return [as_dataclass(item) for item in data] if isinstance(data, list) else data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("annotation", [Record, View | Record | None, Any])
@pytest.mark.parametrize("option", ["include", "exclude"])
@pytest.mark.parametrize(
    "keys",
    [
        {"actions"},
        {"start": {"pile"}},
        {"start": {"players": {"__all__": {"hand"}}, "edition": {"trees": {"O"}}}},
        {"start": {"row": {0: True, -1: {"stones"}}, "players": {0: {"dams": {0: {"cost"}}}}}},
    ],
)
def test_include_and_exclude_work_as_for_a_dataclass(annotation, option, keys):
    record, options = Record(STATE, [BUILD]), {option: {"__all__": keys}}
    twin = as_dataclass(damit.to_data(record))
    wanted = TypeAdapter(list[type(twin)]).dump_python([twin], **options)
    assert wanted != [damit.to_data(record)]
    adapter = TypeAdapter(list[annotation])
    assert json.loads(adapter.dump_json([record], **options)) == wanted
    assert adapter.dump_python([record], mode="json", **options) == wanted
    assert adapter.dump_python([record], **options) == wanted


@each_value
def test_a_value_is_written_where_pydantic_is_not_told_its_type(value):
    class Own(BaseModel):
        typed: type(value) = Field(examples=[value])
        untyped: Any

    own, data = (
        Own(typed=value, untyped=value),
        TypeAdapter(type(value)).dump_python(value, mode="json"),
    )
    assert Own.model_json_schema()["properties"]["typed"]["examples"] == [data]
    for as_any in (False, True):
        written = json.loads(own.model_dump_json(serialize_as_any=as_any))
        assert written == {"typed": data, "untyped": data}
        assert all(each is value for each in own.model_dump(serialize_as_any=as_any).values())


def test_null_is_a_species_that_is_left_out():
    """Models that are generated from the schema write it so."""
    oaks = attrs.evolve(STATE.edition, trees={"O": [1, 2]})
    data = damit.to_data(oaks) | {"trees": dict.fromkeys("ABEMPW") | {"O": [1, 2]}}
    assert TypeAdapter(Edition).validate_python(data) == oaks


@pytest.mark.parametrize(
    ("cls", "value", "message"),
    [
        (Take, "build 3 O3", 'expected a take, got "build 3 O3"'),
        (Build, 3, "expected text, got 3"),
        (View, STATE, "expected an object, got a State"),
        (View, damit.to_data(STATE), 'expected "damit-view/1", got "damit-state/1"'),
        (
            Score,
            attrs.asdict(damit.score(STATE)[0]) | {"total": "4"},
            'expected an integer, got "4"',
        ),
    ],
)
def test_one_kind_does_not_pass_for_another(cls, value, message):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(cls).validate_python(value)
    assert [error["msg"] for error in caught.value.errors()] == [message]


@pytest.mark.filterwarnings("error")
def test_unions():
    class Own(BaseModel):
        note: str

    adapter = TypeAdapter(list[View | State | Action | Own | None])
    values = [STATE, VIEW, BUILD, Take(0), Own(note="mine"), None]
    assert adapter.validate_json(adapter.dump_json(values)) == values


def test_a_subclass_is_written_as_its_base_and_never_made_up():
    class Own(Edition):
        pass

    own = Own(**attrs.asdict(damit.PROVISIONAL, recurse=False))
    for adapter in (TypeAdapter(Edition), TypeAdapter(Own)):
        assert adapter.validate_python(own) is own
        assert json.loads(adapter.dump_json(own)) == damit.to_data(own)
    with pytest.raises(ValidationError):
        TypeAdapter(Own).validate_python(damit.to_data(own))


@pytest.fixture(scope="module")
def client():
    app = FastAPI()

    class Slot(BaseModel):
        """An app's own type, with the name of one of damit's."""

        hour: int

    @app.post("/replay")
    def replay(record: Annotated[Record, Body()]) -> View:
        return damit.view(damit.replay(record)[-1], None)

    @app.post("/act")
    def act(action: Annotated[Action, Body(embed=True)]) -> dict[str, Slot | list[Card] | Action]:
        return {"action": action, "slot": Slot(hour=9), "cards": [Card.O3]}

    @app.get("/state", response_model_exclude={"pile": True, "players": {"__all__": {"hand"}}})
    def without_secrets() -> State:
        return STATE

    @app.get("/actions")
    def actions() -> Sequence[Action]:
        return damit.legal_actions(STATE)

    with TestClient(app) as client:
        yield client


def test_an_endpoint_does_not_send_what_it_excludes(client):
    gone = dict.fromkeys(["pile", "players/0/hand", "players/1/hand"], GONE)
    assert client.get("/state").json() == changed(damit.to_data(STATE), gone)


def test_an_endpoint_returns_the_legal_actions(client):
    assert client.get("/actions").json() == [str(each) for each in damit.legal_actions(STATE)]


def test_a_document_or_an_action_as_the_body(client):
    record = Record(STATE, [BUILD])
    seen = client.post("/replay", json=damit.to_data(record)).json()
    assert damit.from_data(seen, View) == damit.view(damit.apply(STATE, BUILD), None)
    answer = client.post("/act", json={"action": "BUILD 5 o3, b2"}).json()
    assert answer == {"action": "build 5 B2 O3", "slot": {"hour": 9}, "cards": ["O3"]}


@pytest.mark.parametrize(
    ("changes", "places"),
    [
        ({"start/players/1/hand/0": "O4"}, [["start", "players", 1, "hand", 0]]),
        ({"start/to_move": GONE, "actions/0": "pass"}, [["start", "to_move"], ["actions", 0]]),
        ({"start/players/0/garbage": 1}, [["start"]]),
        ({'a."b"[0]': 1, "{cause}": 2}, [['a."b"[0]'], ["{cause}"]]),
        ({"k" * 41: 1}, [["k" * 40]]),
        ({"start/to_move": float("nan")}, [["start", "to_move"]]),
        ({"start/edition/name": "\ud800"}, [["start", "edition", "name"]]),
        ({"\ud800": 1}, [["\\ud800"]]),
    ],
)
def test_bad_input_is_a_422_that_names_each_place(client, changes, places):
    data = changed(damit.to_data(Record(STATE, [BUILD])), changes)
    as_json = {"content-type": "application/json"}
    refused = client.post("/replay", content=json.dumps(data), headers=as_json)
    assert refused.status_code == 422
    assert [error["loc"] for error in refused.json()["detail"]] == [["body", *p] for p in places]
    with pytest.raises(damit.InvalidDataError) as caught:
        damit.from_data(data, Record)
    causes = [fault.cause for fault in caught.value.faults]
    assert [error["msg"] for error in refused.json()["detail"]] == causes


def test_the_openapi_document_names_damits_types_beside_the_apps(client):
    document = client.get("/openapi.json").json()
    names = document["components"]["schemas"]
    assert {"Record", "State", "View", "Card", "Stack", "Take", "Build"} <= {
        name.partition("-")[0] for name in names
    }
    slots = {tuple(names[name]["required"]) for name in names if "Slot" in name}
    assert slots == {("hour",), ("card", "stones")}
    for reference in json.dumps(document).split('"$ref": "')[1:]:
        assert reference.partition('"')[0].removeprefix("#/components/schemas/") in names


@pytest.mark.filterwarnings("ignore:`json_encoders` is deprecated")
def test_a_program_that_taught_pydantic_itself_works_as_it_did():
    class Own(BaseModel):
        model_config = ConfigDict(
            arbitrary_types_allowed=True, json_encoders={Edition: damit.dumps}
        )

        edition: Edition
        state: State
        typed: Action | str
        stored: State | dict[str, Any]
        take: Annotated[InstanceOf[Take], PlainSerializer(lambda take: take.position)]
        action: Annotated[
            Action, BeforeValidator(lambda n: Take(n)), PlainSerializer(lambda a: repr(a))
        ]
        view: Annotated[
            View,
            PlainValidator(lambda text: damit.loads(text, View)),
            PlainSerializer(damit.to_data),
            WithJsonSchema({"type": "object"}),
        ]

        @field_serializer("state", when_used="json")
        def as_text(self, state):
            return damit.dumps(state)

    same = {"typed": "take 1", "stored": damit.to_data(STATE)}
    own = Own(
        edition=STATE.edition, state=STATE, take=Take(2), action=3, view=damit.dumps(VIEW), **same
    )
    assert (own.typed, own.stored) == tuple(same.values())
    assert own.model_dump()["state"] is STATE
    assert json.loads(own.model_dump_json()) == same | {
        "edition": damit.dumps(STATE.edition),
        "state": damit.dumps(STATE),
        "take": 2,
        "action": "Take(3)",
        "view": damit.to_data(VIEW),
    }


def test_damit_does_not_load_pydantic_by_itself():
    program = "import sys, damit.render, damit.schemas; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "damit.schemas" in loaded
    assert [name for name in loaded if "pydantic" in name] == []
