"""`nox` runs lint, types, tests, proofs and docs. `nox --list` shows the other sessions."""

import os
import shutil
import subprocess
from pathlib import Path

import nox

nox.needs_version = ">=2025.10.14"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = True

# uv installs no bytecode, so with this set every new process would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

PROJECT = nox.project.load_toml("pyproject.toml")
EVERY_EXTRA = f".[{','.join(PROJECT['project']['optional-dependencies'])}]"
PYTEST = ["pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]


def group(name: str) -> tuple[str, ...]:
    return nox.project.dependency_groups(PROJECT, name)


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all the code, and check the layers."""
    session.install("-e", ".", *group("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache")


@nox.session
def types(session: nox.Session) -> None:
    """Run mypy --strict on the source."""
    session.install(EVERY_EXTRA, "nox", *group("types"))
    session.run("mypy")


@nox.session
def tests(session: nox.Session) -> None:
    """Test the installed package. Arguments go to pytest; without any, coverage is checked too."""
    session.install(EVERY_EXTRA, *group("tests"))
    if session.posargs:
        session.run(*PYTEST, *session.posargs)
    else:
        session.run(*PYTEST, "tests/core", "--cov")
        session.run(*PYTEST, "--ignore=tests/core")


@nox.session
def proofs(session: nox.Session) -> None:
    """Prove that the installed code follows the rules. `-- --long` is the long run."""
    session.install(".", *group("proofs"))
    session.run("python", "-m", "tests.proofs", *session.posargs)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into build/docs, with warnings as errors."""
    session.install(EVERY_EXTRA, *group("docs"))
    session.run("sphinx-build", "-q", "-W", "--keep-going", "-E", "docs", "build/docs")


@nox.session(default=False, venv_backend="uv", python="3.11")
def lowest(session: nox.Session) -> None:
    """Test with the lowest version that each dependency allows. Arguments go to pytest."""
    pins = Path(session.create_tmp(), "lowest.txt")
    pins.unlink(missing_ok=True)  # uv would keep the versions in it
    resolve = "uv pip compile -q pyproject.toml --all-extras --no-deps --resolution=lowest-direct"
    session.run_install(*resolve.split(), f"--output-file={pins}")
    session.install(EVERY_EXTRA, *group("tests"), f"--constraint={pins}")
    session.run(*PYTEST, "--ignore=tests/proofs", "-m", "not once", *session.posargs)


@nox.session(default=False, venv_backend="uv")
def windows(session: nox.Session) -> None:
    """Test the core and the commands on Windows CPython under Wine. Arguments go to pytest."""
    if missing := [program for program in ("wine", "micromamba") if not shutil.which(program)]:
        session.error(f"this needs {' and '.join(missing)}; see docs/architecture.md")
    folder = Path(session.create_tmp()).resolve()
    python = folder / "python" / "python.exe"
    if not python.exists():
        create = "micromamba create -qy --platform=win-64 --channel=conda-forge python=3.11"
        session.run_install(*create.split(), f"--prefix={python.parent}", external=True)
    session.install(
        *(".[cli,testing]", "--reinstall-package=damit"),
        *("jsonschema", "msgspec", "psutil", "pytest"),  # Wine 8 cannot load pydantic,
        *("numpy<2", "rpds-py<0.18"),  # nor later versions of these
        *("--python-platform=windows", "--python-version=3.11"),
        f"--target={python.parent / 'Lib' / 'site-packages'}",
    )
    chosen = session.posargs or ["tests/core", "tests/cli", "tests/conformance"]
    env = {
        "CI": "",  # so the tests that need Node are skipped
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d",  # no dialogs
    }
    # Wine 8 says that it is Windows 7, where Python's process pools hang.
    windows_10 = r"wine reg add HKCU\Software\Wine /v Version /d win10 /f"
    session.run(*windows_10.split(), env=env, external=True, silent=True)
    with subprocess.Popen(
        ["wine", python, "-m", "pytest", "-q", "-m", "not once", *chosen],
        env=os.environ | env,
        stdin=subprocess.PIPE,  # under Wine, Python does not start if a stream is a file
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as wine:
        assert wine.stdout
        for line in wine.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if wine.returncode:
        session.error(f"pytest ended with status {wine.returncode}")


@nox.session(default=False)
def exhaustive(session: nox.Session) -> None:
    """Visit every state of some small editions, and try every dam of the default one."""
    session.install(".", "pytest")
    session.run("python", "-m", "tests.exhaustive", *session.posargs)


@nox.session(default=False)
def mutants(session: nox.Session) -> None:
    """Measure the tests with mutmut; with `-- --vectors`, the vectors alone."""
    session.install(".[cli,testing]", "numpy", *group("tests"), *group("mutants"))
    session.run("python", "-m", "tests.tools.mutants", *session.posargs)


@nox.session(default=False)
def vectors(session: nox.Session) -> None:
    """Regenerate this version's test vectors, and the page of examples."""
    session.install("-e", ".")
    session.run("python", "-m", "tests.tools.vectors")


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Measure speed beside other game libraries."""
    session.install(".[openspiel,pettingzoo]", *group("bench"))
    session.run("python", "-m", "tests.tools.benchmarks", *session.posargs)
