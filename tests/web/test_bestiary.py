"""Keeping creatures for the next game, and putting them on a map."""

import pytest

from gloam.views.wire import record_of
from tests.web.harness import RefusalError, serving
from tests.web.scenes import GREEN, png


def kept(gm):
    return {entry["record"]["name"]: entry["record"] for entry in gm.parts["bestiary"] if entry.get("kept")}


def removed(gm):
    return [entry for entry in gm.parts["bestiary"] if "removed" in entry]


def change(served, gm, name, **changes):
    gm.do({"action": "edit", "creatures": [record_of(served.game.creature(name)) | changes]})


@pytest.fixture
def gm(ambush):
    """The Fighter is kept with a picture, and has changed since."""
    gm = ambush.join("gm")
    change(ambush, gm, "Fighter", picture=ambush.game.add_picture(png(GREEN)))
    gm.ask("keep", names=["Fighter"])
    change(ambush, gm, "Fighter", picture=None, perception=7)
    return gm


def test_a_namesake_is_not_overwritten_unasked(gm):
    before = kept(gm)
    assert gm.ask("keep", names=["Rogue", "Fighter"]) == ["Fighter"]
    assert kept(gm) == before
    for _ in range(2):
        gm.ask("keep", names=["Rogue", "Fighter"], on_clash="keep both")
    assert {name: record["perception"] for name, record in kept(gm).items()} == {
        "Fighter": 1,
        "Rogue": 5,
        "Fighter (2)": 7,
    }


def test_one_that_is_replaced_or_removed_comes_back_in_a_later_game_with_its_picture(gm):
    first = kept(gm)["Fighter"]
    gm.ask("keep", names=["Fighter"], on_clash="replace")
    gm.ask("forget", name="Fighter")
    with serving("inn") as served:
        gm = served.join("gm")
        assert kept(gm) == {}
        old, new = (entry["removed"] for entry in removed(gm))
        gm.ask("restore", key=new)
        gm.ask("restore", key=old)
        assert kept(gm) == {"Fighter": first}
        assert [entry["record"]["perception"] for entry in removed(gm)] == [7]
        with pytest.raises(RefusalError, match="put back already"):
            gm.ask("restore", key=old)
        gm.ask("muster", creatures=[first], square="F7")
        assert served.game.picture(served.game.creature("Fighter").picture) == png(GREEN)


def test_like_monsters_are_kept_once_and_unlike_ones_apart(ambush):
    gm = ambush.join("gm")
    for _ in range(2):
        assert gm.ask("keep", names=["Goblin 1", "Goblin 2"]) is None
    assert list(kept(gm)) == ["Goblin"]
    change(ambush, gm, "Goblin 2", speed=9)
    assert gm.ask("keep", names=["Goblin 1", "Goblin 2"]) is None
    assert {name: record["speed"] for name, record in kept(gm).items()} == {"Goblin": 6, "Goblin (2)": 9}


@pytest.mark.parametrize("wait", ["1 min", "2 h"])
def test_a_kept_party_brings_no_spell_into_the_next_game_and_has_a_new_torch(ambush, wait):
    gm = ambush.join("gm")
    gm.do("cast light spell Fighter")
    gm.do(f"wait {wait}")
    gm.ask("keep", names=["Fighter"])
    torch, sword = kept(gm)["Fighter"]["holds"]
    assert (torch["kind"], torch["lit"], torch["used_s"], sword["kind"]) == ("torch", True, 0, "longsword")


def test_an_ended_spell_that_is_in_the_bestiary_already_is_left_behind(ambush):
    holds = [{"kind": "light spell", "lit": False}, {"kind": "staff"}]
    ambush.join("gm").ask("muster", creatures=[{"name": "Mage", "holds": holds}], square="B5")
    assert [item.kind for item in ambush.game.creature("Mage").holds] == ["staff"]


def test_a_large_creature_gathers_or_is_stamped_only_where_it_has_room(ambush):
    gm, ogre = ambush.join("gm"), {"name": "Ogre", "size": 2}
    gm.do({"action": "edit", "barriers": [{"points": [[14, 1], [14, 10]]}]})
    with pytest.raises(RefusalError, match="Fighter is there"):
        gm.ask("stamp", like=ogre, squares=["D5"])
    gm.ask("stamp", like=ogre, squares=["L5", "N5", "P5", "Q5"])
    gm.ask("muster", creatures=[ogre | {"name": "Troll"}], square="N8")
    assert [creature.at for creature in ambush.game.creatures[4:]] == [(11, 4), (15, 4), (12, 7)]
