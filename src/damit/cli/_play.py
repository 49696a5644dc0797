"""`damit play`."""

import os
import secrets
import sys
from pathlib import Path

import click

import damit

from ._bots import find_bot
from ._files import load
from ._game import HUMAN, Game
from ._options import FILE, edition_option
from ._quoting import command_line
from ._save_file import SaveFile
from ._terminal import fitted, say
from ._trouble import file_trouble


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@click.option("--seed", help="Any text. The same seed deals the same deck.  [default: random]")
@click.option("--first", type=int, metavar="SEAT", help="The seat that starts.  [default: 0]")
@edition_option
@click.option("--save", type=FILE, help="Keep the game in this new file.")
@click.option("--resume", type=FILE, help="Go on with the game in this file.")
def play(
    players: tuple[str, ...],
    seed: str | None,
    first: int | None,
    edition: damit.Edition | None,
    save: Path | None,
    resume: Path | None,
) -> None:
    """Play a game, or watch bots play one.

    Name 2 to 4 players, from seat 0 on. Each is human, random, heuristic, or a bot of your own as
    MODULE:FUNCTION. The default is "human heuristic".

    A game with a person in it is saved after every move: to --save, or else to --resume, or else
    to a new damit-game-N.json in this folder.
    """
    for name in set(players) - {HUMAN}:
        find_bot(name)  # before any file is made
    seed_note = ""
    if resume:
        if (seed, first, edition) != (None, None, None):
            raise click.UsageError("--seed, --first and --edition are for a new game, not --resume")
        record = _load_game(resume)
        seats = len(record.start.players)
        players = players or (HUMAN, *["heuristic"] * (seats - 1))
        if len(players) != seats:
            raise click.UsageError(f"this game has {seats} players, not {len(players)}")
    else:
        players = players or (HUMAN, "heuristic")
        seed = secrets.token_hex(8) if seed is None else seed
        record = _new_game(len(players), seed, first or 0, edition or damit.PROVISIONAL)
        if HUMAN not in players:  # to a player it would give the deck away
            seed_note = f" Seed: {seed}"

    file: SaveFile | None
    if save and not (resume and os.path.realpath(save) == os.path.realpath(resume)):
        file = SaveFile.create(save, record)
    elif resume:
        file = SaveFile(resume, record)
    else:
        file = SaveFile() if HUMAN in players else None
    _run(Game(players, record, file), seed_note)


def _load_game(path: Path) -> damit.Record:
    record = load(path, damit.Record)
    try:
        damit.replay(record)
    except damit.IllegalActionError as error:
        raise file_trouble(path, error) from None
    return record


def _new_game(players: int, seed: str, first: int, edition: damit.Edition) -> damit.Record:
    try:
        return damit.Record(damit.new_game(players, seed=seed, first=first, edition=edition), ())
    except damit.InvalidDataError as error:
        hint = "the number of players" if error.path == "players" else f"--{error.path}"
        raise click.BadParameter(error.faults[0].cause, param_hint=hint) from None


def _run(game: Game, seed_note: str) -> None:
    seating = ", ".join(f"seat {seat} is {name}" for seat, name in enumerate(game.players))
    try:
        say(fitted(f"Dam it! S{seating[1:]}.") + seed_note)
        if HUMAN in game.players:
            say('Type a move such as "take 2" or "build 7 B2 C O3", or help, undo or quit.')
        game.play()
    except EOFError:
        pass
    finally:
        if game.file:
            _say_where(game, game.file)


def _say_where(game: Game, file: SaveFile) -> None:
    record = game.record
    file.keep(record)  # Ctrl-C may have come between a move and its save
    if file.saved != record:
        say("\nThe game could not be saved. Put this line in a file, to --resume:", err=True)
        say(damit.dumps(record), err=True)
        raise click.exceptions.Exit(2)
    if damit.is_over(damit.replay(record)[-1]):
        purpose, command = "see it again", ["replay"]
    else:
        purpose, command = "go on", ["play", *game.players, "--resume"]
    path = str(file.path)
    if path.startswith("-"):  # it would be taken for an option
        path = os.path.join(os.curdir, path)
    line = command_line(["damit", *command, path])
    gap = "\n" if sys.stderr.isatty() else " "  # on a screen, a line of its own is easier to copy
    say(f"\nThe game is saved. To {purpose}:{gap}{line}", err=True)
