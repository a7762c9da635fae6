"""An answer gives one verdict."""

import gloam


def test_a_way_on_which_it_is_spotted_has_no_chance_to_stay_hidden():
    game = gloam.load("ambush", seed=1)
    for action in ("hide Rogue --roll 20", "open H6", "cast sunrod K6"):
        game.do(action)
    path = game.sneak_path("Rogue", "N6")
    assert any(step.spotted_by for step in path.steps)
    assert path.chance is None
    assert "stay hidden" not in str(path)
