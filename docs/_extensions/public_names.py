"""Holds the reference to `__all__`: a public name that it lacks fails the build."""

import pkgutil
import sys
from importlib import import_module

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.pycode import ModuleAnalyzer
from sphinx.util import logging

import damit


def describe_constant(
    _app: Sphinx, what: str, name: str, value: object, _options: object, lines: list[str]
) -> None:
    """Autodoc looks for a constant's docstring only where it is exported, not where it is set."""
    if what != "data":
        return
    short = name.rpartition(".")[2]
    for path, module in list(sys.modules.items()):
        if path.startswith("damit.") and getattr(module, short, None) is value:
            lines[:] = ModuleAnalyzer.for_module(path).find_attr_docs().get(("", short), lines)


def check_complete(_app: Sphinx, environment: BuildEnvironment) -> None:
    documented = environment.domains.python_domain.objects
    found = [each.name for each in pkgutil.walk_packages(damit.__path__, "damit.")]
    for module in ["damit", *(name for name in found if "._" not in name)]:
        for name in getattr(import_module(module), "__all__", ()):
            if f"{module}.{name}" not in documented:
                logging.getLogger(__name__).warning(f"docs/reference lacks {module}.{name}")


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", describe_constant)
    app.connect("env-check-consistency", check_complete)
