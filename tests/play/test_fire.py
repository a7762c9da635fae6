import pytest

from gloam.scene import square_name
from tests.boards import area, board, wall
from tests.play.stories import kinds, refusal, told


def barn(holds="torch", kind="straw", **keys):
    bearer = {"name": "Fighter", "side": "party", "at": "B2", "holds": [holds]}
    return board(size=[20, 3], creature=[bearer], **{"area": [area(kind, "C2:H2")]} | keys)


def burning(game):
    return [square_name(fire.at) for fire in game.scene().fires]


@pytest.mark.parametrize(
    ("holds", "catches"),
    [
        ("torch", True),
        ("sunrod", True),
        ("lantern", False),
        ("everburning torch", False),
        ({"kind": "orb", "bright": 2, "magical": True}, True),
        ({"kind": "orb", "dim": 2, "burns": "1 h"}, True),
        ({"kind": "orb", "dim": 2}, False),
    ],
)
def test_f1_only_an_open_flame_sets_straw_alight(holds, catches):
    game = barn(holds)
    game.do(f"put Fighter {holds if isinstance(holds, str) else 'orb'} C2")
    assert burning(game) == ["C2"] * catches


@pytest.mark.parametrize(
    ("holds", "catches"), [("torch", True), ("lantern", True), ("everburning torch", False)]
)
def test_f1_f2_any_flame_carried_into_gas_lights_the_whole_cloud(holds, catches):
    game = barn(holds, "flammable gas")
    events = game.do("move Fighter C2")
    assert len(burning(game)) == 6 * catches
    assert ("burning" in kinds(events)) == catches


def test_f2_carrying_a_torch_through_straw_lights_nothing():
    game = barn()
    game.do("move Fighter E2 J2")
    assert burning(game) == []


@pytest.mark.parametrize(
    "actions",
    [
        ["put Fighter torch C2"],
        ["throw Fighter torch C2"],
        ["touch Fighter torch C2"],
        ["move Fighter C2", "drop Fighter torch"],
    ],
)
def test_f2_each_way_of_touching(actions):
    game = barn()
    for action in actions:
        game.do(action)
    assert burning(game) == ["C2"]


def test_f3_sparks_and_fire_effects_ignite_and_light_torches():
    game = barn("dagger", light=[{"kind": "torch", "at": "P2", "lit": False}])
    assert "cannot reach" in refusal(game, "spark Fighter E2")
    game.do("spark Fighter C2")
    game.do("fire H1 --burst 1")
    assert burning(game) == ["C2", "G2", "H2"]
    game.do("fire P2")
    assert game.light("T2").light == "bright"


def test_f4_fire_shines_like_a_torch_spreads_each_round_and_is_spent():
    game = barn("dagger")
    game.do("fire C2")
    assert (game.light("H1").light, game.light("I1").light) == ("bright", "dark")
    game.do("next")
    assert burning(game) == ["C2", "D2"]
    game.do("next 4")
    assert burning(game) == ["D2", "E2", "F2", "G2", "H2"]
    assert "burnt out" in kinds(game.do("wait 1m"))
    assert "Nothing there catches" in told(game.do("fire C2"))
    game.do("cast oil C2")
    game.do("fire C2")
    assert burning(game) == ["C2"]


@pytest.mark.parametrize("kind", ["oil", "straw", "web", "wood", "flammable gas"])
def test_f4_nothing_catches_through_a_barrier(kind):
    game = barn("dagger", kind, wall=[wall((5, 0), (5, 3), kind="door")])
    game.do("fire C2")
    game.do("wait 1h")
    assert "Nothing there" in told(game.do("fire E2"))
    assert "Fire catches" in told(game.do("fire F2"))


def test_f4_anything_can_be_marked_flammable():
    game = barn(area=[area("foliage", "C2", burns="2 rounds")])
    game.do("touch Fighter torch C2")
    game.do("next")
    assert burning(game) == ["C2"]
    game.do("next")
    assert burning(game) == []


def test_f4_fire_can_be_put_out_and_creatures_in_it_are_reported():
    game = barn()
    game.do("throw Fighter torch D2")
    assert "Fighter is in the fire at D2" in told(game.do("move Fighter C2 D2"))
    assert "burning" in kinds(game.do("next"))
    game.do("quench D2 --burst 2")
    game.do("next")
    assert burning(game) == []
    assert "Nothing is burning" in refusal(game, "quench D2")


def test_a_long_wait_tells_of_fire_once_and_in_its_place():
    game = barn()
    game.do("fire E2")
    events = game.do("wait 1h")
    assert [event.clock_s for event in events] == sorted(event.clock_s for event in events)
    assert [e.text for e in events if e.type == "fire"] == ["Fire catches at C2, D2, F2, G2 and H2."]


def test_f4_whoever_stands_in_a_fire_is_told_of_once_in_each_round_that_it_burns():
    game = board("..O", O="Orc", area=[area("straw", "B1:C1")])
    game.do("fire B1")
    for _ in range(7):
        game.do("next")
    assert [event.clock_s // 6 + 1 for event in game.log() if event.type == "burning"] == [2, 3, 4, 5, 6]


def test_f4_a_long_wait_in_a_fire_is_told_of_once():
    game = board("O", O="Orc", area=[area("wood", "A1")])
    game.do("fire A1")
    assert [event.clock_s for event in game.do("wait 1h") if event.type == "burning"] == [6]


def test_f4_gas_with_a_burn_time_is_a_light_and_a_flame_for_that_long():
    game = board("......", area=[area("flammable gas", "A1:B1", burns="1 h")])
    game.do("fire A1")
    game.do("wait 59m")
    game.do("cast straw C1")
    game.do("next")
    assert ([fire.at for fire in game.scene().fires], game.light("F1").light) == (
        [(0, 0), (1, 0), (2, 0)],
        "bright",
    )
    game.do("wait 2m")
    assert game.light("F1").light == "dark"
