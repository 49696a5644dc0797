"""docs/examples.md, from the shipped vectors."""

from textwrap import fill

import damit
from damit import PROVISIONAL_2, State, View, render
from damit.conformance._reports.text import state_lines
from damit.conformance._rules_in_play import rule_texts
from damit.conformance._vectors import shipped_vectors
from damit.render._words import counted

OPENING = """\
<!-- Written by `python -m tests.tools.vectors`, from the shipped vectors. -->

# The rules by example

On each turn a player takes a card from the river, or spends trees on a dam. Dams and stones score,
and garbage costs points. This page shows each of [the rules](rules.md) at work, and ends with
[a whole game](#a-whole-game).

- `O3` is a tree: its species and its value. The species are acacia, birch, elm, maple, oak, pine
  and willow, by their first letters. `C` is a collector, and `G` is garbage.
- The **river** lists the row from position 0 to 3, with any stones that lie on a card. After the
  bar comes position 4: the top card of the pile, which the size of the pile counts. The cards under
  it are hidden.
- The **stacks** are the dam cards. `3: 5 4 3` is the stack that costs 3, with the points of its
  cards from the top down.
- `take 2` takes the card at position 2, and `take 2 dispose` also disposes of it. `build 5 B2 O3`
  plays those two cards for the stack that costs 5.
- After an action, only the lines that change are shown. A refused action changes nothing.

The numbers are those of the [default edition](editions.md), unless an `edition` line gives others.
There each digit is one card, so `O13` stands for `O1` and `O3`.

For [porters](porting.md), each example is a test vector, and starts with its id.
`damit check --only ID -- ./port` runs one, and the ID `"example/*"` runs them all. A port with only
the op `trace` is asked by playing up to the position.
"""


def examples():
    return [
        case for case in shipped_vectors() if case.id.startswith("example/") and case.op != "trace"
    ]


def page():
    cases, parts = examples(), [OPENING]
    for rule, text in rule_texts().items():
        parts.append(f"## {rule}\n\n{_paragraph(text, '> ')}\n")
        own = [case for case in cases if case.id.startswith(f"example/{rule}/")]
        parts += [_example(case) for case in own]
    [whole_game] = [case for case in cases if case.op == "play"]
    return "\n".join([*parts, _whole_game(whole_game)])


def _paragraph(text, indent=""):
    return fill(text, 100, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def _block(lines):
    text = "".join(f"{label:<8} {text}\n" for label, text in lines)
    return "```text\n" + text.replace("\naction ", "\n\naction ") + "```\n"


def _example(case):
    lines = [("case", case.id), *_SHOW[case.op](case.arguments(), case.response)]
    return f"{_block(lines)}\n{_paragraph(case.description)}\n"


def _position(state):
    lines = dict(state_lines(state))
    if state.edition == PROVISIONAL_2:
        del lines["edition"]
    if state.discard:
        lines["discard"] = " ".join(state.discard)
    if damit.is_over(state):
        lines["game"] = "over"
    return list(lines.items())


def _changes(before, after):
    return [line for line in _position(after) if line not in _position(before)]


def _new_game(asked, response):
    state = damit.from_data(response["state"], State)
    source = ("seed", asked["seed"]) if asked["seed"] else ("deck", _start_of(asked["deck"]))
    deal = f"{asked['players']} players, and seat {asked['first']} starts"
    return [source, ("deal", deal), *_position(state)]


def _start_of(deck):
    return " ".join(deck[:12]) + (f", and {len(deck) - 12} more" if deck[12:] else "")


def _apply(asked, response):
    before = [*_position(asked["state"]), ("action", str(asked["action"]))]
    if "illegal" in response:
        return [*before, ("refused", response["illegal"])]
    return before + _changes(asked["state"], damit.from_data(response["state"], State))


def _legal_actions(asked, response):
    return [*_position(asked["state"]), ("legal", ", ".join(response["actions"]))]


def _score(asked, response):
    return _position(asked["state"]) + _scores(response)


def _scores(response):
    words = (
        "{dam_points} for dams + {stone_points} for stones - {penalty} for garbage = {total};"
        " trees in hand {0}"
    )
    seats = enumerate(zip(response["scores"], response["tiebreaks"], strict=True))
    lines = [(f"score {seat}", words.format(trees, **score)) for seat, (score, trees) in seats]
    winners = " and ".join(f"seat {seat}" for seat in response["winners"])
    return [*lines, ("winners", winners or "none yet")]


def _view(asked, response):
    view = damit.from_data(response["view"], View)
    hands = [
        f"{counted(each.hand_size, 'hidden card')}" if each.hand is None else " ".join(each.hand)
        for each in view.players
    ]
    viewer = "a spectator" if view.seat is None else f"seat {view.seat}"
    shown = [(f"hand {seat}", hand) for seat, hand in enumerate(hands)]
    return [*_position(asked["state"]), ("view", f"{viewer} sees the table, and:"), *shown]


_SHOW = {
    "new_game": _new_game,
    "apply": _apply,
    "legal_actions": _legal_actions,
    "score": _score,
    "view": _view,
}


def _whole_game(case):
    states, actions = case.game()
    deck = ("deck", " ".join(case.request["deck"]))
    parts = [
        "## A whole game\n",
        "The totals are those of seat 0 and seat 1.\n",
        _block([("case", case.id), deck, *_position(states[0])]),
    ]
    for before, action, after in zip(states, actions, states[1:], strict=False):
        totals = " to ".join(str(each.total) for each in damit.score(after))
        lines = [("action", str(action)), *_changes(before, after), ("totals", totals)]
        parts += [_paragraph(str(render.describe(before, action))) + "\n", _block(lines)]
    ending = "Both stacks are empty, so the game is over. These are the scores.\n"
    return "\n".join([*parts, ending, _block(_scores(case.response))])
