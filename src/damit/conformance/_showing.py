"""A case in a few lines, for a person. They are dense, so that a report fits one screen."""

from collections.abc import Iterator

import damit
from damit import Edition, State

from ..render._words import counted
from ._cases import Case
from ._compare import brief


def case_lines(case: Case) -> Iterator[tuple[str, str]]:
    """Each line as a label and a text."""
    arguments = case.arguments()
    if case.op == "new_game":
        yield from _edition_lines(arguments["edition"])
        keys = ["players", "first", "seed" if "seed" in case.request else "deck"]
        yield "request", _request(case, keys)
    elif case.op == "replay":
        yield from _state_lines(arguments["record"].start)
        actions = case.request["record"]["actions"]
        more = f", and {len(actions) - 8} more" * (len(actions) > 8)
        yield "replay", (", ".join(actions[:8]) or "no actions") + more
    else:
        yield from _state_lines(arguments["state"])
        if case.op == "apply":
            yield "action", case.request["action"]
        else:
            yield "request", _request(case, [key for key in arguments if key != "state"])


def _request(case: Case, keys: list[str]) -> str:
    return ", ".join([case.op, *(f"{key} {brief(case.request[key])}" for key in keys)])


def _edition_lines(edition: Edition) -> Iterator[tuple[str, str]]:
    if edition == damit.PROVISIONAL:
        yield "edition", f"{edition.name} (not the publisher's numbers)"
    else:
        trees = " ".join(key + "".join(map(str, values)) for key, values in edition.trees.items())
        others = f"{edition.collectors} C, {edition.garbage} G, {edition.stones} stones each"
        yield "edition", f"{edition.name}: trees {trees[:120] or 'none'}, {others}"


def _state_lines(state: State) -> Iterator[tuple[str, str]]:
    yield from _edition_lines(state.edition)
    row = " ".join(
        f"{slot.card}({counted(slot.stones, 'stone')})" if slot.stones else slot.card
        for slot in state.row
    )
    pile = f"{state.pile_top} on a pile of {state.pile_size}" if state.pile else "the pile is empty"
    yield "river", f"{row} | {pile}"
    yield (
        "stacks",
        " | ".join(
            f"{stack.cost}: {' '.join(map(str, stack.points)) or 'empty'}" for stack in state.stacks
        ),
    )
    for seat, player in enumerate(state.players):
        parts = [f"hand {' '.join(player.hand) or 'empty'}", counted(player.stones, "stone")]
        if player.dams:
            parts.append(f"dams worth {' '.join(str(dam.points) for dam in player.dams)}")
        if player.garbage:
            parts.append(f"{player.garbage} garbage")
        yield f"seat {seat}", ", ".join(parts + ["to move"] * (seat == state.to_move))
