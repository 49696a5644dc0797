"""The public functions: they check their arguments, call the rules, and explain refusals."""
