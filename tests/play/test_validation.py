"""A scene that the rule set cannot make sense of is refused, with the place and the cause."""

import pytest

from gloam import InputError
from tests.boards import area, board


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"light": [{"kind": "sunrdo", "at": "A1"}]}, 'Did you mean "sunrod"'),
        ({"A": {"holds": ["trch"]}}, 'Did you mean "torch"'),
        ({"A": {"senses": ["darkvison"]}}, 'Did you mean "darkvision"'),
        ({"area": [area("dense fgo", "A1")]}, 'Did you mean "dense fog"'),
        ({"area": [area("fog", "A1", exempt=["Nobody"])]}, "Nobody"),
        ({"weather": "fog"}, '"fog" is a kind of area'),
        ({"A": {"at": "C1"}}, "C1 is solid"),
        ({"A": {"size": 2}}, "off the map"),
    ],
)
def test_a_scene_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        board("A.#", **keys)


def test_gear_may_be_anything():
    assert board("A", A={"holds": ["ten-foot pole"]}).creature("A").holds[0].kind == "ten-foot pole"
