"""What the evaluator calls in place of the functions whose source it does not run."""

import inspect

MODELS = {}  # by a function or a class
SHORTCUTS = set()  # the functions whose models only a run with the shortcut uses
METHODS = {}  # by a class and a name
INNER = {}  # by the file and line of an inner function


def models(*functions):
    def register(model):
        MODELS.update(dict.fromkeys(functions, model))
        return model

    return register


def models_what_is_made_by(maker, *sample):
    """For the functions that `maker` returns. The model gets one, then the maker's arguments."""
    code, names = maker(*sample).__code__, inspect.signature(maker).parameters

    def register(model):
        INNER[code.co_filename, code.co_firstlineno] = model, names
        return model

    return register


def method(classes, *names):
    def register(model):
        METHODS.update({(cls, name): model for cls in classes for name in names})
        return model

    return register
