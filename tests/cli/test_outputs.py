"""An output replaces only an empty file, or an earlier output of its own kind."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import damit
from tests.cli.running import DAMIT, invoke
from tests.support import DATA

NO_PORT = ["--only=score.stones/3", "--games=0", "--", "no-such-port"]  # it still gets its reports
COMMANDS = {
    "json": lambda file: ["check", "--json", file, *NO_PORT],
    "junit": lambda file: ["check", "--junit", file, *NO_PORT],
    "vectors": lambda file: ["check", "--save", file, *NO_PORT],
    "records": lambda file: ["simulate", "--games=1", "--records", file],
    "save": lambda file: ["play", "random", "random", "--save", file],
}


def sample(name):
    return (DATA / "formats" / name).read_bytes()


FILES = {
    "json": sample("check-1.json"),
    "junit": b'<testsuites>\n  <testsuite name="damit: port" tests="0" />\n</testsuites>\n',
    "vectors": sample("vectors-1.json"),
    "records": sample("simulation-records.jsonl"),
    "save": sample("record-1.json"),
    "edition": sample("edition-1.json"),
    "source": b'FORMAT = {"format": "damit-check/1"}\n',
    "pytest's junit": b'<testsuites><testsuite name="pytest" /></testsuites>',
    "other lines": b'{"number":0,"name":"mine"}\n',
    "other json": b'{"manifest_version": 3}',
    "binary": b"\x89PNG\r\n\x1a\n\0\0\xff",
}


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("output", "old"),
    [(output, old) for output in COMMANDS for old in FILES if old != output or old == "save"],
)
def test_another_file_is_refused_before_any_work(output, old):
    Path("mine").write_bytes(FILES[old])
    result = invoke(*COMMANDS[output]("mine"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: mine: ")
    assert everything() == {Path("mine"): FILES[old]}


@pytest.mark.parametrize("output", ["json", "junit", "records"])
def test_an_empty_file_and_an_earlier_output_are_replaced(output):
    resaved = FILES[output].decode().replace("\n", "\r\n").encode("utf-16")
    invoke(*COMMANDS[output]("new"))
    for old in (b"", FILES[output], resaved, Path("new").read_bytes() + b"\n"):
        Path("old").write_bytes(old)
        invoke(*COMMANDS[output]("old"))
        assert Path("old").read_bytes() == Path("new").read_bytes()


def test_a_save_may_start_in_an_empty_file():
    Path("g.json").touch()
    assert invoke(*COMMANDS["save"]("g.json")).exit_code == 0
    assert damit.loads(Path("g.json").read_bytes(), damit.Record).actions


@pytest.mark.parametrize("output", COMMANDS)
def test_a_missing_folder_is_refused_before_any_work(output):
    result = invoke(*COMMANDS[output](Path("missing", "file")))
    assert (result.exit_code, result.stdout, everything()) == (2, "", {})
    assert "there is no such folder" in result.stderr


def test_two_outputs_cannot_share_a_file():
    result = invoke("check", "--json=report", "--junit=./report", *NO_PORT)
    assert (result.exit_code, result.stdout, everything()) == (2, "", {})


def test_an_export_replaces_an_earlier_one_and_no_other_file():
    assert [invoke("vectors", "out").exit_code for _ in range(2)] == [0, 0]
    files = [path for path in Path("out").rglob("*") if path.is_file()]
    assert len(files) > 15
    for file in files:
        shutil.rmtree("out")
        file.parent.mkdir(parents=True)
        file.write_bytes(FILES["other json"])
        before = everything()
        result = invoke("vectors", "out")
        assert (result.exit_code, everything()) == (2, before)
        assert result.stderr.startswith(f"Error: {file}: this file exists")


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_link_is_followed_and_a_mode_is_kept():
    Path("report").touch(0o600)
    Path("link").symlink_to("report")
    invoke(*COMMANDS["json"]("link"))
    assert json.loads(Path("report").read_text())["format"] == "damit-check/1"
    assert (Path("link").is_symlink(), Path("report").stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_what_is_read_only_is_refused_before_any_work(monkeypatch, locked):
    Path("report").touch()  # a mode would not stop root
    monkeypatch.setattr(
        os,
        "access",
        lambda path, mode: mode != os.W_OK or os.path.isdir(path) != (locked == "folder"),
    )
    result = invoke(*COMMANDS["json"]("report"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{locked} is read-only" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/stdout")
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_log_behind_a_standard_stream_is_added_to(stream):
    Path("log").write_text("earlier\n")
    with open("log", "a") as log:
        subprocess.run([*DAMIT, *COMMANDS["records"](f"/dev/{stream}")], **{stream: log})
    earlier, game = Path("log").read_text().splitlines()
    assert (earlier, json.loads(game)["number"]) == ("earlier", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("kind", ["records", "json"])
def test_a_stream_that_is_full_is_named(kind):
    result = invoke(*COMMANDS[kind]("/dev/full"))
    assert result.exit_code == 2
    assert "Error: /dev/full: No space left on device" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of a file")
def test_a_log_that_takes_no_more_keeps_what_it_had():
    import resource

    Path("log").write_text("earlier\n" * 20)
    done = subprocess.run(
        ["sh", "-c", '"$@" >> log', "sh", *DAMIT, *COMMANDS["records"]("-")],
        env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
    )
    assert (done.returncode, Path("log").read_text()) == (2, "earlier\n" * 20)
