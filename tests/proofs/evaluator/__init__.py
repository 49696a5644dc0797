"""Runs Python source on unknown values, and gives z3 terms for all that can happen.

Both sides of every branch are run, and their results are merged. So one run covers every input.
What is not modelled is never guessed at: it ends that path as *unsupported*, and a proof must
show that no input takes such a path. Read the files in this order:

terms        integers and truth values
values       every other kind of value, and how two values merge
flow         branches, early exits, and things that change
facts        what is known of sequences of unknown length
sequences    length, indexing, slicing, counting and sorting
operators    truth, comparison, arithmetic and subscripts
mappings     dicts, sets and Counters
texts        joining and formatting text
objects      attributes, construction and calls
source       the syntax tree of a function
interpreter  statements and expressions
loops        `for` and `while`
patterns     `match`, and unpacking
library      the other built-in functions and methods, as `models` registers them
"""

from . import library  # noqa: F401 (registers the models)
