"""A game in progress at a terminal: whose turn it is, and what they are shown."""

from collections.abc import Sequence
from contextlib import nullcontext
from random import Random
from shutil import get_terminal_size

import damit
from damit import render

from ._bots import ask_bot
from ._prompt import ask_move, in_private
from ._save_file import SaveFile
from ._terminal import is_interactive, say
from ._transcript import moves, result

HUMAN = "human"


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
            view = damit.view(state, state.to_move)
            if self.players[state.to_move] == HUMAN:
                with in_private(state.to_move) if self._shared_screen else nullcontext():
                    self._person_moves(view)
            else:
                self._bot_moves(view)
        say("\n".join(["", *moves(self.record, self._last_by_a_person() or 0)]))
        say(f"\n{render.text(state)}\n\n{result(state, self.players)}")

    def _bot_moves(self, view: damit.View) -> None:
        # Seeded by the deal and the turn, so that a bot plays the same after an undo or a resume.
        rng = Random(f"{' '.join(self.record.start.pile)}:{len(self.record.actions)}")
        self._add(ask_bot(self.players[view.to_move], view, rng))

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
