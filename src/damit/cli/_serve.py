"""`damit serve`"""

import json
import sys

import click

from .._formats.json_text import MIB
from ..conformance._answers import MOST_PERFT_STATES, respond
from ..schemas._protocol import MOST_ACTIONS


@click.command(
    epilog=f"The limits are 1 MiB a line, {MOST_ACTIONS:,} actions listed, and"
    f" {MOST_PERFT_STATES:,} states visited by perft."
)
def serve() -> None:
    """Speak the port protocol, as an oracle for other languages.

    Reads one JSON request a line and writes one JSON response a line, until the end of input. A
    bad line gets an "error", and the server goes on.
    """
    stdin, stdout = sys.stdin.buffer, sys.stdout.buffer
    while line := stdin.readline(MIB + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):  # too long: pass over it without keeping it
            rest = stdin.readline(MIB)
        stdout.write(json.dumps(respond(line), separators=(",", ":")).encode() + b"\n")
        stdout.flush()
