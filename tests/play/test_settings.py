"""The GM's options outlast a switch of rules."""

import gloam
from tests.boards import board
from tests.play.stories import told


def options(game):
    return game.rules.tables.options


def test_each_rule_set_keeps_its_own_options_and_the_scenes():
    game = board("A", options={"ties": "observer"})
    for action in ("set earshot 3", "set break_after 30 min", "rules percent", "set fade 10"):
        game.do(action)
    assert options(game).earshot == 10
    assert "as the GM left them" in told(game.do("rules 4e"))
    assert (options(game).earshot, options(game).ties, options(game).break_after) == (3, "observer", 1800)
    game.do("set earshot 10")
    game.do("rules percent")
    assert options(game).fade == 10
    game.do("rules 4e")
    assert options(game).earshot == 10


def test_options_are_kept_across_saving_and_go_with_undo(tmp_path):
    with gloam.new("ambush", tmp_path / "a.gloam") as game:
        for action in ("set earshot 3", "rules 5e"):
            game.do(action)
    with gloam.load(tmp_path / "a.gloam") as game:
        game.do("rules 4e")
        assert options(game).earshot == 3
        for _ in range(3):
            game.undo()
        game.do("rules 5e")
        game.do("rules 4e")
        assert options(game).earshot == 10


def test_house_rules_keep_the_gms_options_but_for_one_that_their_file_has_changed():
    def house(earshot):
        return {"action": "rules", "rules": "4e.toml", "text": f'extends = "4e"\noptions.earshot = {earshot}'}

    game = board("A")
    for action in (house(5), "set earshot 3", "set hands off", "rules 4e"):
        game.do(action)
    assert (options(game).earshot, options(game).hands) == (10, True)
    game.do(house(5))
    assert (options(game).earshot, options(game).hands) == (3, False)
    game.do(house(7))
    assert (options(game).earshot, options(game).hands) == (7, False)
