"""Drives mutmut, and reads its results."""

import contextlib
import json
import os
import resource
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from mutmut.mutation.diff_apply import get_diff_for_mutant
from mutmut.stats import status_by_exit_code

ROOT = Path(__file__).parents[3]
PYTEST_OPTIONS = ["-p", "no:cacheprovider", "--assert=plain", "--tb=no"]
MOST_MEMORY = 2**31  # some mutants make a list without end
SECONDS_AFRESH = 300


class Mutant(NamedTuple):
    key: str  # the function and the changed line, which outlast mutmut's numbering
    diff: str


def run_mutmut(folder, modules, tests):
    """How many mutants these modules have, and those that the tests do not kill."""
    _copy_project(folder, modules, tests)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # mutated modules are slow to compile
    subprocess.run([sys.executable, "-m", "mutmut", "run"], cwd=folder, check=True)

    statuses = {
        name: status_by_exit_code[code]
        for meta in sorted(folder.glob("mutants/src/damit/*/*.meta"))
        for name, code in json.loads(meta.read_text("utf-8"))["exit_code_by_key"].items()
    }
    if "not checked" in statuses.values():
        sys.exit("mutmut did not finish")
    # mutmut switches a mutant on after damit is imported and its caches are filled, which hides
    # some. So each one that no test failed on, and that did not hang, is tried in a new process.
    doubtful = [name for name, status in statuses.items() if status not in ("killed", "timeout")]
    timeouts = list(statuses.values()).count("timeout")
    print(
        f"{timeouts} mutants hung, and count as killed; trying {len(doubtful)} afresh", flush=True
    )
    if not _passes_afresh(folder, "", tests):
        sys.exit("the tests fail in a new process, with no mutant")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda name: _passes_afresh(folder, name, tests), doubtful))
    with contextlib.chdir(folder):
        alive = [_describe(name) for name, ok in zip(doubtful, passed, strict=True) if ok]
    return len(statuses), alive


def _copy_project(folder, modules, tests):
    for name in ("src", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    settings = {
        "source_paths": ["src"],
        "only_mutate": [f"src/damit/{module}.py" for module in modules],
        "pytest_add_cli_args": PYTEST_OPTIONS,
        "pytest_add_cli_args_test_selection": tests,
        "use_git_change_detection": False,
    }
    table = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    (folder / "pyproject.toml").write_text(f"{project}\n[tool.mutmut]\n{table}", "utf-8")


def _passes_afresh(folder, name, tests):
    command = [sys.executable, "-m", "pytest", "-x", *PYTEST_OPTIONS, *tests]
    env = os.environ | {"MUTANT_UNDER_TEST": name, "PYTHONPATH": str(folder / "mutants" / "src")}
    try:
        run = subprocess.run(
            command, cwd=folder / "mutants", env=env, capture_output=True, timeout=SECONDS_AFRESH
        )
    except subprocess.TimeoutExpired:
        return False
    return run.returncode == 0


def _describe(name):
    _, package, module, mangled = name.split(".")
    function = mangled.partition("__mutmut_")[0][2:].replace("\u01c1", ".")
    diff = get_diff_for_mutant(name, path=f"src/damit/{package}/{module}.py")
    lines = diff.splitlines()[2:]
    new, old = (" ".join(line[1:].strip() for line in lines if line[0] == sign) for sign in "+-")
    return Mutant(f"{package}.{module}.{function}: {new or 'without ' + old}", diff)
