"""The end of the game."""

from .._model.state import Table


def is_over(table: Table) -> bool:
    """The game is over as soon as the pile is empty (end.river), or every stack is (end.dams)."""
    if table.pile_size == 0:
        return True
    for stack in table.stacks:
        if stack.points:
            return False
    return True
