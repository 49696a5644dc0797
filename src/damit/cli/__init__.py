"""The `damit` command. It needs the extra `cli`; nothing here is for importing.

Each command is in the module of its name, such as `_play`. The other modules are their parts.
"""

import sys
from contextlib import suppress
from importlib.util import find_spec

from ._signals import INTERRUPTED, orderly_exit
from ._streams import standard_streams


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    with orderly_exit(), standard_streams():
        try:
            _run()
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except OSError as error:  # such as a full disk behind standard output
            with suppress(OSError):
                print(f"Error: {error.strerror or error}", file=sys.stderr)
            sys.exit(2)


def _run() -> None:
    if not all(find_spec(package) for package in ("click", "hypothesis", "rich")):
        hint = 'The damit command needs an extra: in a clone of damit, run pip install ".[cli]"'
        print(hint, file=sys.stderr)
        sys.exit(2)
    from ._app import app

    app(prog_name="damit", windows_expand_args=False)  # or click would expand * and ~ there
