"""`nox` runs lint, types, tests, proofs and docs. `nox --list` shows the other sessions."""

import os

import nox

nox.needs_version = ">=2025.10.14"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = True

# uv installs no bytecode, so with this set every new process would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

PROJECT = nox.project.load_toml("pyproject.toml")
EVERY_EXTRA = f".[{','.join(PROJECT['project']['optional-dependencies'])}]"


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
    pytest = ["pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
    if session.posargs:
        session.run(*pytest, *session.posargs)
    else:
        session.run(*pytest, "tests/core", "--cov")
        session.run(*pytest, "--ignore=tests/core")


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
    """Regenerate the shipped test vectors."""
    session.install("-e", ".")
    session.run("python", "-m", "tests.tools.vectors")


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Measure speed beside other game libraries."""
    session.install(".[openspiel]", *group("bench"))
    session.run("python", "-m", "tests.tools.benchmarks", *session.posargs)
