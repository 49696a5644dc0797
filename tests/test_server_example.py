"""The FastAPI server in docs/examples, through its test client."""

import json
import runpy

import pytest
from fastapi.testclient import TestClient

import damit
from damit import render
from tests.support import RECORD, ROOT

NAMES = ["Otter", "Heron"]
HOLDING = damit.arrange(hands=[["W3"], ["B2", "C", "O1", "O3"]])


@pytest.fixture(scope="module")
def server():
    return runpy.run_path(str(ROOT / "docs" / "examples" / "server.py"))


@pytest.fixture(scope="module")
def client(server):
    with TestClient(server["app"]) as client:
        yield client


@pytest.fixture
def seated(server, client):
    """Starts a game, puts it in a given state, and returns the address of each seat."""

    def start(state):
        keys = client.post("/games", json=NAMES).json()
        server["seats"][keys[0]][0].state = state
        return [f"/seats/{key}" for key in keys]

    return start


def test_a_whole_game(client, seated):
    seats, states = seated(RECORD.start), damit.replay(RECORD)
    for before, action, after in zip(states, RECORD.actions, states[1:], strict=False):
        sent = client.post(f"{seats[before.to_move]}/actions", params={"action": str(action)})
        view, scores, outcome = sent.json()
        assert view == damit.to_data(damit.view(after, before.to_move))
        assert [each["total"] for each in scores] == [each.total for each in damit.score(after)]
        assert outcome["text"] == str(render.describe(before, action, names=NAMES))
    _, _, log = client.get(seats[0]).json()
    assert [each["action"] for each in log] == [str(action) for action in RECORD.actions]
    assert [each["text"].split()[0] for each in log[:3]] == ["Otter", "Heron", "Otter"]
    assert log[-1]["ends_game"]


def test_a_key_shows_one_hand(client, seated):
    _, heron = seated(HOLDING)
    assert [each["hand"] for each in client.get(heron).json()[0]["players"]] == [
        None,
        ["B2", "C", "O1", "O3"],
    ]
    picture = client.get(f"{heron}/picture.svg")
    assert picture.text == render.svg(damit.view(HOLDING, 1), names=NAMES)
    assert client.get("/seats/0").status_code == 404


def test_a_refusal_changes_nothing(client, seated):
    otter, heron = seated(HOLDING)
    before = client.get(otter).json()
    for seat, action, reason in [
        (heron, "take 0", "not-your-turn"),
        (otter, "build 9 W3", "value-too-low"),
    ]:
        refused = client.post(f"{seat}/actions", params={"action": action})
        assert (refused.status_code, refused.json()["detail"]["reason"]) == (409, reason)
    refused = client.post(f"{otter}/actions", params={"action": "pass"})
    assert refused.status_code == 422
    assert refused.json()["detail"][0]["loc"][:2] == ["query", "action"]
    assert client.get(otter).json() == before


def test_the_picker_works_out_of_turn(client, seated):
    _, heron = seated(HOLDING)

    def pick(*chosen):
        return client.get(f"{heron}/picker", params={"chosen": chosen})

    assert pick().json() == {"addable": ["B2", "C", "O1", "O3"], "best": ["B2", "C", "O3"]}
    assert pick("O1", "c").json() == {"addable": ["B2"], "best": ["B2", "C", "O1"]}
    assert pick("W3").status_code == pick("O9").status_code == 422
    [fault] = pick("O1", "O3").json()["detail"]
    assert fault["loc"] == pick("O9").json()["detail"][0]["loc"][:2] == ["query", "chosen"]
    assert fault["msg"] == "two oaks (build.species)"


@pytest.mark.parametrize(
    "names",
    [["Otter"], ["Otter"] * 5, ["Otter", "H" * 31], "Otter", ["\ud800", "b"], [float("nan"), "b"]],
)
def test_bad_names_start_no_game(client, names):
    as_json = {"content-type": "application/json"}
    assert client.post("/games", content=json.dumps(names), headers=as_json).status_code == 422


def test_no_two_games_have_the_same_deal(server, client):
    first, second = (client.post("/games", json=NAMES).json()[0] for _ in range(2))
    assert server["seats"][first][0].state != server["seats"][second][0].state


def test_the_openapi_document_has_only_damits_types(client):
    assert set(client.get("/openapi.json").json()["components"]["schemas"]) == {
        *("View", "Edition", "Trees", "FullStack", "Stack", "Slot", "Card", "PlayerView", "Dam"),
        *("Score", "Outcome", "Action", "Take", "Build", "HTTPValidationError", "ValidationError"),
    }
