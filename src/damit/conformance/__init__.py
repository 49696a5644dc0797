"""The porting kit behind `damit check`, `damit serve` and `damit vectors`.

Those commands are its interface; nothing here is for importing.

A *case* is a request with its right response, and a *vector* is a case with a permanent id. Cases
are shipped (`_vectors`), constructed for an edition (`_scenes`), or drawn from `_random_games`.
`_checker` puts them to a port, or `_log` reads what a port has answered. `_diagnosis` finds why
they fail, and `_reports` says so.
"""
