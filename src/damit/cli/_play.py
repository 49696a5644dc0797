"""`damit play`: the command, the game in progress, and the prompt."""

import os
import secrets
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from random import Random
from shutil import get_terminal_size
from typing import Literal

import click

import damit
from damit import render

from .._model.constants import COLLECTOR_VALUE, MOST_IN_A_DAM, STONES_A_POINT
from .._model.edition import DEFAULT_EDITION
from .._rules.build import value_of
from ._bots import ask_bot, find_bot
from ._files import FILE, Kind, Output, edition_option, file_trouble, load, naming
from ._replay import moves, result
from ._terminal import Trouble, ask, command_line, fitted, is_interactive, say, wipe, wrapped

HUMAN = "human"

_MOST_LISTED = 4  # builds of one cost; a hand can allow 202,942 in all
_COMMANDS = {
    "undo": "Go back to before the last move that a person made.",
    "show": "Draw the table again.",
    "quit": "Stop. The game is saved.",
}
_RULES = (
    f"A dam takes up to {MOST_IN_A_DAM} cards that add up to its cost or more, with no two of one"
    f" species. A collector (C) counts {COLLECTOR_VALUE}, or disposes of garbage (G) as you"
    f" take it. Dams score their points, {STONES_A_POINT} stones score 1, and the garbage that you"
    " keep costs 1, 3, 6 and so on. The game ends when the pile or the dams run out."
)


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
        record = load(resume, damit.Record)
        with naming(resume):
            damit.replay(record)
        seats = len(record.start.players)
        players = players or (HUMAN, *["heuristic"] * (seats - 1))
        if len(players) != seats:
            raise click.UsageError(f"this game has {seats} players, not {len(players)}")
    else:
        players = players or (HUMAN, "heuristic")
        seed = secrets.token_hex(8) if seed is None else seed
        record = _new_game(len(players), seed, first or 0, edition or DEFAULT_EDITION)
        if HUMAN not in players:  # to a player it would give the deck away
            seed_note = f" Seed: {seed}"

    file = None
    if resume and os.path.realpath(save or resume) == os.path.realpath(resume):
        file = SaveFile(resume, record)
    elif save and os.path.isfile(save) and os.path.getsize(save):
        advice = "go on with a saved game by --resume, or save under another name"
        raise file_trouble(save, f"this file exists; {advice}")
    elif save or HUMAN in players:
        unused = (Path(f"damit-game-{number}.json") for number in count(1))
        file = SaveFile(save or next(path for path in unused if not os.path.lexists(path)), None)
        file.keep(record)
        if not save:
            say(f"Saving the game to {file.path} after every move.", err=True)
    _run(Game(players, record, file), seed_note)


def _new_game(players: int, seed: str, first: int, edition: damit.Edition) -> damit.Record:
    try:
        return damit.Record(damit.new_game(players, seed=seed, first=first, edition=edition), ())
    except damit.InvalidDataError as error:
        hint = "the number of players" if error.path == "players" else f"--{error.path}"
        raise click.BadParameter(error.faults[0].cause, param_hint=hint) from None


class SaveFile:
    """The file of one game. It replaces only what it has itself loaded or written."""

    def __init__(self, path: Path, saved: damit.Record | None) -> None:
        self.path = path
        self.saved = self._writing = saved  # Ctrl-C may leave either of them in the file
        refusal = "this file holds something other than this game"
        self._output = Output(path, Kind(self._holds_this_game, refusal))
        if self._output.is_stream:
            raise file_trouble(path, "a game can be saved only in an ordinary file")

    def keep(self, record: damit.Record) -> None:
        if record != self.saved:
            self._writing = record
            self._output.write(damit.dumps(record) + "\n")
            self.saved = record

    def _holds_this_game(self, text: str) -> bool:
        return damit.loads(text, damit.Record) in (self.saved, self._writing)


class Game:
    """`record` is the whole game, and is replaced in one step: Ctrl-C cannot leave half a move."""

    def __init__(self, players: Sequence[str], record: damit.Record, file: SaveFile | None) -> None:
        self.players = players
        self.record = record
        self.file = file
        self._shared_screen = players.count(HUMAN) > 1 and is_interactive()

    def play(self) -> None:
        """Plays to the end, or raises `EOFError` if a person leaves."""
        while True:
            if self.file:
                self.file.keep(self.record)
            state = damit.replay(self.record)[-1]
            if damit.is_over(state):
                break
            if self.players[state.to_move] == HUMAN:
                with in_private(state.to_move) if self._shared_screen else nullcontext():
                    self._person_moves(damit.view(state, state.to_move))
            else:
                self._bot_moves(state)
        say("\n".join(["", *moves(self.record, self._last_by_a_person() or 0)]))
        say(f"\n{render.text(state)}\n\n{result(state, self.players)}")

    def _bot_moves(self, state: damit.State) -> None:
        # Seeded by the deal and the turn, so that a bot plays the same after an undo or a resume.
        rng = Random(f"{' '.join(self.record.start.pile)}:{len(self.record.actions)}")
        self._add(ask_bot(self.players[state.to_move], state, rng))

    def _person_moves(self, view: damit.View) -> None:
        # The latest moves go below the picture, which may be taller than the screen.
        latest = moves(self.record, max(0, len(self.record.actions) - len(self.players)))
        picture = "\n".join(["", render.text(view), "", *latest])
        if is_interactive() and picture.count("\n") > get_terminal_size().lines:
            picture += f"\n{_reminder(view)}"
        say(picture)
        while True:
            answer = ask_move(view)
            if answer == "show":
                say(picture)
            elif answer != "undo":
                self._add(answer)
                return
            elif (last := self._last_by_a_person()) is None:
                say("There is no move to undo.")
            else:
                self.record = damit.Record(self.record.start, self.record.actions[:last])
                return

    def _add(self, action: damit.Action) -> None:
        self.record = damit.Record(self.record.start, (*self.record.actions, action))

    def _last_by_a_person(self) -> int | None:
        """The index of that action."""
        movers = [self.players[state.to_move] for state in damit.replay(self.record)[:-1]]
        return max((index for index, name in enumerate(movers) if name == HUMAN), default=None)


def _reminder(view: damit.View) -> str:
    """The top of the picture in brief, for a screen that it has scrolled off."""
    cards = [f"{slot.card}+{slot.stones}" if slot.stones else slot.card for slot in view.river]
    river = [f"{position}: {card}" for position, card in enumerate(cards)]
    dams = [f"{stack.cost}: {stack.points[0]}" for stack in view.stacks if stack.points]
    return f"Take (card+stones)  {'   '.join(river)}\nBuild (points)      {'   '.join(dams)}"


def _run(game: Game, seed_note: str) -> None:
    seating = ", ".join(f"seat {seat} is {name}" for seat, name in enumerate(game.players))
    try:
        say(fitted(f"Dam it! S{seating[1:]}.") + seed_note)
        if HUMAN in game.players:
            say('Type a move such as "take 2" or "build 7 B2 C O3", or help, undo or quit.')
        with suppress(EOFError):
            game.play()
    finally:
        if game.file:
            _say_where(game, game.file)


def _say_where(game: Game, file: SaveFile) -> None:
    record = game.record
    try:
        file.keep(record)  # Ctrl-C may have come between a move and its save
    except Trouble:
        say("\nThe game could not be saved. Put this line in a file, to --resume:", err=True)
        say(damit.dumps(record), err=True)
        raise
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


def ask_move(view: damit.View) -> damit.Action | Literal["undo", "show"]:
    """A legal action, or a command for the game. `quit` raises `EOFError`, like end of input."""
    while True:
        typed = ask(f"Seat {view.seat}> ")
        match typed.lower():
            case "":
                pass
            case "help" | "?" | "rules":
                say(_help(view))
            case "quit" | "exit":
                raise EOFError
            case "undo":
                return "undo"
            case "show":
                return "show"
            case _:
                try:
                    return render.describe(view, damit.parse_action(typed)).action
                except damit.DamitError as error:
                    say(f"{fitted(str(error))}\nType help to see what you can do.")


@contextmanager
def in_private(seat: int) -> Iterator[None]:
    """A turn at a shared screen. A bare Enter cannot start it: the last person may press twice."""
    prompt = f"Seat {seat}, type {seat} when only you can see the screen: "
    while (typed := ask(prompt)) != str(seat):
        if typed.lower() in ("quit", "exit"):
            raise EOFError
    try:
        yield
    finally:
        wipe()


def _help(view: damit.View) -> str:
    actions = damit.legal_actions(view, minimal=True)
    lines = [
        _entry(take, render.describe(view, take))
        for take in actions[: bisect_right(actions, 0, key=_cost)]
    ]
    for stack in view.stacks:
        start = bisect_left(actions, stack.cost, key=_cost)
        stop = bisect_right(actions, stack.cost, key=_cost)
        lines += [f"  {build}" for build in actions[start : min(stop, start + _MOST_LISTED)]]
        if stop - start > _MOST_LISTED:
            lines[-1] += f"    (and {stop - start - _MOST_LISTED:,} more for this dam)"
    if spare := len(damit.legal_actions(view)) - len(actions):
        note = f"Not listed: builds with a card to spare ({spare:,}), which are legal too."
        lines.append(wrapped(note, "  "))
    lines += [_entry(command, effect) for command, effect in _COMMANDS.items()]
    lines.append(wrapped(_RULES))
    if best := damit.best_dam(view.hand):
        lines.append(
            wrapped(f"Your best cards for a dam add up to {value_of(best)}: {' '.join(best)}.")
        )
    return "\n".join(lines)


def _entry(typed: object, effect: object) -> str:
    return wrapped(str(effect), f"  {typed!s:<16}")


def _cost(action: damit.Action) -> int:
    """Legal actions come in ascending order of this."""
    return action.cost if isinstance(action, damit.Build) else 0
