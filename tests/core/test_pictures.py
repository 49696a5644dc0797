"""A state or a view draws itself in a notebook."""

import pytest

from damit import arrange, view
from damit.render import svg
from tests.core.test_ending import FINISHED
from tests.core.test_views import STATE, TWIN


@pytest.mark.parametrize("state", [arrange(), *FINISHED.values()], ids=["start", *FINISHED])
def test_states_and_views_draw_themselves(state):
    for table in (state, view(state, 1)):
        assert "<svg" in table._repr_svg_() == svg(table)


def test_the_picture_of_a_view_does_not_depend_on_secrets():
    """view.table, view.hands"""
    assert view(STATE, 0)._repr_svg_() == view(TWIN, 0)._repr_svg_()
    assert view(STATE, 1)._repr_svg_() != view(TWIN, 1)._repr_svg_()
