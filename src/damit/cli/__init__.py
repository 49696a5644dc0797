"""The `damit` command. It needs the extra `cli`; nothing here is for importing."""

import sys
from importlib.util import find_spec


def main() -> None:
    if not all(find_spec(package) for package in ("click", "hypothesis", "rich")):
        hint = 'The damit command needs an extra: in a clone of damit, run pip install ".[cli]"'
        print(hint, file=sys.stderr)
        sys.exit(2)
    from ._app import app

    try:
        app(prog_name="damit", windows_expand_args=False)  # or click would expand * and ~ there
    except OSError as error:  # such as a full disk behind standard output
        print(f"Error: {error.strerror or error}", file=sys.stderr)
        sys.exit(2)
