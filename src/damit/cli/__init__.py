"""The `damit` command. It needs the extra `cli`; nothing here is for importing.

Each command is in the module of its name, such as `_play`. They share `_bots`, `_files` and
`_terminal`.
"""

import signal
import sys
from contextlib import suppress
from importlib.util import find_spec

INTERRUPTED = 130  # the status that shells give to Ctrl-C


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    if not all(find_spec(package) for package in ("click", "rich")):
        hint = 'The damit command needs an extra: in a clone of damit, run pip install ".[cli]"'
        print(hint, file=sys.stderr)
        sys.exit(2)
    for number in signal.Signals:  # `kill`, or a terminal that closes, does what Ctrl-C does
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        from ._app import app

        app(prog_name="damit", windows_expand_args=False)  # or click would expand * and ~ there
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:  # such as a full disk behind standard output
        print(f"Error: {error.strerror or error}", file=sys.stderr)
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again at exit, and make the status 120
        sys.exit(2)
