"""The edit command checks what it is given."""

import pytest

from gloam.scene import Area, Barrier
from tests.boards import board
from tests.play.stories import refusal


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"kind": "arrow slit", "open": True}, "neither open nor locked"),
        ({"kind": "arrow slit", "locked": True}, "neither open nor locked"),
        ({"sight": "proximity", "sight_distance": -1}, "sight_distance must be from 0"),
        ({"light": "proximity", "light_distance": float("nan")}, "light_distance"),
        ({"light": "proximity", "sight_distance": 2}, 'goes with sight = "proximity"'),
        ({"sight": "proximty"}, "proximity"),
        ({"cover": "superor"}, "superior"),
    ],
)
def test_a_barrier_is_refused(keys, cause):
    edit = {"action": "edit", "barriers": [Barrier(((1, 0), (1, 1)), **keys)]}
    assert cause in refusal(board("A.."), edit)


def test_even_light_may_be_over_100():
    game = board("A..", rules="percent")
    game.do("set ambient 150")
    assert "from 0 to 250" in refusal(
        game, {"action": "edit", "areas": [Area(boxes=((0, 0, 1, 1),), ambient=251)]}
    )
    assert game.scene().floor.ambient == 150
