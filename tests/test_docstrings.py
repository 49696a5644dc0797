"""Everything public has a docstring, and the examples in docstrings run."""

import doctest
import inspect
import pkgutil
import re
from importlib import import_module

import pytest

import damit

MODULES = [damit] + [
    import_module(each.name) for each in pkgutil.walk_packages(damit.__path__, "damit.")
]
EXAMPLES = [
    test for each in MODULES for test in doctest.DocTestFinder().find(each) if test.examples
]
PUBLIC = {
    f"{module.__name__}.{name}": value
    for module in MODULES
    if "._" not in module.__name__
    for name in getattr(module, "__all__", ())
    if inspect.isfunction(value := getattr(module, name)) or inspect.isclass(value)
}
FUNCTIONS = [name for name, value in PUBLIC.items() if inspect.isfunction(value)]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_an_example_prints_what_it_says(example):
    example.globs = {"damit": damit}  # not its module's names, which a reader does not have
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE, verbose=False)
    assert runner.run(example).failed == 0


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_function_or_class_has_a_docstring_of_its_own(name):
    assert (
        vars(PUBLIC[name]).get("__doc__") if inspect.isclass(PUBLIC[name]) else PUBLIC[name].__doc__
    )


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_describes_each_argument_and_its_result(name):
    text = inspect.getdoc(PUBLIC[name])
    arguments = text.partition("\nArgs:\n")[2].partition("\n\n")[0]
    described = re.findall(r"^    (\w+):", arguments, re.M)
    assert described == list(inspect.signature(PUBLIC[name]).parameters)
    assert "\nReturns:\n" in text


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name.count(".") == 1])
def test_a_function_of_damit_has_an_example_that_uses_it(name):
    function = PUBLIC[name]
    [test] = [
        each for each in EXAMPLES if each.name == f"{function.__module__}.{function.__name__}"
    ]
    assert any(f"{name}(" in example.source for example in test.examples)
