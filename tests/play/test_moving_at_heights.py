"""Large creatures at ledges, fliers at roofs and in the dark, and spells that have a height (Z6)."""

import pytest

from gloam.errors import RefusedError
from gloam.facts.facts import Facts
from tests.boards import board, said, wall
from tests.views.test_secrecy import sent

SEATS = [None, "Hero"]


def yard(*others, hero=(), **keys):
    spells = ["wall of force", "dancing lights"]
    first = {"name": "Hero", "side": "party", "at": "B3", "spells": spells, **dict(hero)}
    return board(size=[16, 8], ambient="bright", creature=[first, *others], **keys)


@pytest.mark.parametrize("seat", SEATS)
def test_a_bat_is_seen_over_a_wall_of_force_and_flies_over_it(seat):
    game = yard({"name": "Bat", "at": "J3"})
    game.do("cast wall of force D1:D8", seat=seat)
    assert game.see("Hero", "Bat").cover == "total"
    game.do("fly Bat 200 ft")
    assert game.see("Hero", "Bat").cover == "none"
    game.do("move Bat A1")
    assert game.creature("Bat").at == (0, 0)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.parametrize("altitude", [0, 9])
def test_nobody_on_the_ground_reaches_over_a_wall_of_force(size, altitude):
    game = yard({"name": "Ogre", "at": "E2", "size": size}, {"name": "Bat", "at": "P8", "altitude": altitude})
    game.do("cast wall of force D1:D8", seat="Hero")
    assert (game.see("Hero", "Ogre").cover, game.see("Ogre", "Hero").cover) == ("total", "total")


def test_a_wall_of_force_leaves_a_floor_flat_while_nobody_flies():
    game = yard({"name": "Ogre", "at": "E2", "size": 2})
    game.do("cast wall of force D1:D8")
    assert not Facts(game.scene(), game.rules.params).has_heights


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize(
    ("pit", "goal", "at"), [("F3", "E3", (4, 2)), ("F3", "F3", (5, 2)), ("F1:P8", "E3", (4, 2))]
)
def test_a_large_creature_walks_to_overhang_a_pit_and_away(seat, pit, goal, at):
    game = yard(hero={"size": 2}, area=[{"squares": pit, "ground": -3}])
    game.do(f"move Hero {goal}", seat=seat)
    assert game.creature("Hero").at == at
    game.do("move Hero A3", seat=seat)
    assert game.creature("Hero").at == (0, 2)


@pytest.mark.parametrize("height", [-3, 3])
def test_a_large_creature_does_not_climb_or_fall_unasked(height):
    game = yard(hero={"size": 2}, area=[{"squares": "F1:P8", "ground": height}])
    with pytest.raises(RefusedError, match="a ledge is in the way"):
        game.do("move Hero F3")


@pytest.mark.parametrize("seat", SEATS)
def test_one_walks_under_a_large_creature_only_where_there_is_room(seat):
    def under(height):
        return yard({"name": "Ogre", "at": "E3", "size": 2}, area=[{"squares": "F1:P8", "ground": height}])

    game = under(3)
    game.do("move Hero E3", seat=seat)
    assert game.creature("Hero").at == (4, 2)
    game.do("place Hero E4")
    with pytest.raises(RefusedError, match="is there"):
        under(0.5).do("move Hero E3", seat=seat)


def test_a_flier_is_told_that_it_cannot_fly_there():
    with pytest.raises(RefusedError, match="Hero cannot fly to J3"):
        yard(hero={"altitude": 2}, wall=[wall((5, 0), (5, 8))]).do("move Hero J3")


@pytest.mark.parametrize("seat", SEATS)
def test_a_spell_is_sent_up_to_a_flier_and_down_to_a_square(seat):
    game = yard({"name": "Bat", "at": "F3", "altitude": 6}, {"name": "Roc", "at": "H3", "altitude": 20})
    game.do("cast dancing lights D3", seat=seat)
    with pytest.raises(RefusedError, match="60 ft at a time"):
        game.do("send dancing lights Roc", seat=seat)
    for to, point, altitude in (("Bat", (5.5, 2.5), 6), ("D3", (3.5, 2.5), 0)):
        game.do(f"send dancing lights {to}", seat=seat)
        assert [(item.point, item.altitude) for item in game.scene().items] == [(point, altitude)]


def boxed(*others, seat=None, **keys):
    """The box is round G3:J6, and 20 ft high."""
    game = yard(*others, **keys)
    game.do("cast wall of force H4", seat=seat)
    return game


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("keys", [{}, {"wall_height": 6}])
def test_a_flier_crosses_a_box_of_force_and_gets_neither_in_nor_out(seat, keys):
    game = boxed({"name": "Imp", "at": "H4"}, {"name": "Bat", "at": "N4", "altitude": 5}, seat=seat, **keys)
    game.do("move Bat I4")
    with pytest.raises(RefusedError, match="down only to 20 ft: the top of the force wall"):
        game.do("fly Bat 0")
    with pytest.raises(RefusedError, match="up only to 15 ft: the top of the force wall"):
        game.do("fly Imp 30 ft")
    game.do("fly Bat 20 ft")
    game.do("fly Imp 15 ft")
    for pair in (("Bat", "Imp"), ("Imp", "Bat")):
        ruling = game.see(*pair)
        assert (ruling.state, ruling.cover) == ("seen", "total")
        assert "the wall of force" in said(ruling)
    assert game.template("burst", 3, "Bat").caught == []
    game.do("end wall of force")
    assert game.see("Bat", "Imp").cover == "none"


def test_a_box_of_force_that_is_aimed_at_a_flier_holds_it():
    game = yard({"name": "Bat", "at": "H4", "altitude": 8})
    game.do("cast wall of force Bat", seat="Hero")
    assert game.see("Hero", "Bat").cover == "total"
    with pytest.raises(RefusedError, match="up only to 55 ft"):
        game.do("fly Bat 100 ft")


STEPS = [
    {"squares": "C1:P8", "ground": 1},
    {"squares": "E1:L8", "ground": 2},
    {"squares": "M1:P8", "ground": 1},
    {"squares": "H1:H8", "ground": -9},
]


@pytest.mark.parametrize("seat", SEATS)
def test_a_large_creature_strides_a_chasm_that_is_level_with_neither_end_of_its_walk(seat):
    game = yard(hero={"size": 2, "at": "A3"}, area=STEPS)
    game.do("move Hero O3", seat=seat)
    assert game.creature("Hero").at == (14, 2)


@pytest.mark.parametrize("seat", SEATS)
def test_tactical_answers_let_a_large_creature_overhang(seat):
    game = yard(hero={"size": 2, "at": "F3"}, area=STEPS)
    assert (7, 2) in [spot.square for spot in game.hide_spots("Hero", seat=seat).spots]
    game.do(game.sneak_path("Hero", "K3", seat=seat).action, seat=seat)
    assert game.creature("Hero").at == (10, 2)


HUT = {"wall": [wall((4, 1), (9, 1), (9, 5), (4, 5), (4, 1))], "wall_height": 2}


@pytest.mark.parametrize(("altitude", "there"), [(1.5, 1), (0.5, 0.5), (2, 2)])
def test_a_flier_is_placed_under_a_roof_or_on_it(altitude, there):
    game = yard(hero={"altitude": altitude}, **HUT)
    game.do("place Hero G3")
    assert game.creature("Hero").altitude == there


def test_a_flier_in_the_dark_goes_by_the_nearest_ground_that_it_has_seen():
    def story(beyond):
        areas = [{"squares": "A1:P8", "ground": -6}, {"squares": "F1:P8", "ground": beyond}]
        game = board(size=[16, 8], area=areas, creature=[{"name": "Hero", "side": "party", "at": "B3"}])
        told = [sent(game, "Hero", action) for action in ("fly Hero 15 ft", "move Hero H3")]
        assert game.view("Hero")["you"]["altitude"] == 3
        told.append(sent(game, "Hero", "fly Hero 20 ft"))
        assert game.creature("Hero").altitude == -2 - beyond
        return told

    assert story(-6) == story(-9)


def test_what_lies_on_a_roof_is_seen_from_above_and_not_from_below():
    def story(*lights):
        game = yard(light=list(lights), **HUT)
        return game, sent(game, "Hero")

    game, told = story({"kind": "lantern", "at": "G3", "altitude": 2, "lit": False})
    assert told == story()[1]
    game.do("fly Hero 4", seat="Hero")
    assert [item["kind"] for item in game.view("Hero")["items"]] == ["lantern"]
    for action in ("move Hero F3", "fly Hero 2", "take Hero lantern"):
        game.do(action, seat="Hero")
    assert [item.kind for item in game.creature("Hero").holds] == ["lantern"]


def in_the_dark(*others, hero=(), **keys):
    first = {"name": "Hero", "side": "party", "at": "B3", "spells": ["dancing lights"], **dict(hero)}
    return board(size=[24, 8], creature=[first, *others], **keys)


def test_a_pit_that_a_large_creature_has_not_come_to_changes_nothing_that_it_is_sent():
    def story(*pits):
        game = in_the_dark(hero={"size": 2}, area=[{"squares": "D1:D8", "ground": -3}, *pits])
        told = [sent(game, "Hero", f"move Hero {goal}") for goal in ("C3", "G3", "G6", "A6")]
        assert game.creature("Hero").at == (0, 5)
        return (
            told,
            str(game.hide_spots("Hero", seat="Hero")),
            str(game.sneak_path("Hero", "M6", seat="Hero")),
        )

    assert story() == story({"squares": "J1:L8", "ground": -5})


def test_the_ground_under_a_flier_is_not_told_by_a_spell_that_is_sent_to_it():
    def story(ground):
        bat = {"name": "Bat", "at": "H3", "altitude": 9 - ground, "holds": ["candle"]}
        game = in_the_dark(bat, area=[{"squares": "G1:K8", "ground": ground}])
        actions = "cast dancing lights C3", "send dancing lights Bat", "send dancing lights C3"
        return [
            *(sent(game, "Hero", action) for action in actions),
            str(game.template("burst", 1, "Bat", seat="Hero")),
        ]

    assert story(0) == story(-4)
    assert "sends the dancing lights to H3, 45 ft up." in story(0)[1]


def test_a_spell_and_a_template_at_a_flier_say_how_high_they_are():
    game = yard({"name": "Bat", "at": "F3", "altitude": 6})
    assert "at F3, 30 ft up" in game.do("cast dancing lights Bat")[0].text
    assert "burst at F3, 30 ft up, reaches" in str(game.template("burst", 2, "Bat"))
    assert "from B3 toward F3, 30 ft up, reaches" in str(game.template("cone", 3, "Hero", toward="Bat"))


def test_from_above_as_many_lines_show_blocked_as_the_cover_counts():
    game = yard({"name": "Archer", "at": "J3"}, hero={"at": "C3"}, area=[{"squares": "H1:P8", "ground": 2}])
    assert game.see("Hero", "Archer").cover == "partial"
    assert [blocked for *_, blocked in game.corner_lines("Hero", "Archer")].count(True) == 2


@pytest.mark.parametrize(("at", "fogged"), [("Imp", [True, False]), ("Bat", [False, True])])
def test_fog_keeps_to_one_side_of_a_lid(at, fogged):
    game = boxed({"name": "Imp", "at": "H4", "altitude": 3}, {"name": "Bat", "at": "H4", "altitude": 4})
    game.do("fly Hero 4")
    game.do(f"cast fog cloud {at} --radius 2")
    facts = Facts(game.scene(), game.rules.params)
    assert (
        facts.mapped_areas[0].volume.holds(facts.arrays.at, facts.columns_of(facts.arrays))[1:].tolist()
        == fogged
    )


def test_ground_is_not_raised_so_that_one_creature_is_in_another():
    game = yard({"name": "Ogre", "at": "E3", "size": 2}, {"name": "Bat", "at": "F4", "altitude": 3})
    with pytest.raises(RefusedError, match="lift Ogre, at E3, into Bat"):
        game.do({"action": "edit", "areas": [{"boxes": [[4, 2, 1, 1]], "ground": 2}]})
    game.do({"action": "edit", "areas": [{"boxes": [[4, 2, 2, 2]], "ground": 2}]})
    assert game.creature("Bat").altitude == 3


def test_a_sleeping_flier_falls_on_whoever_is_under_it():
    game = yard()
    game.do("add Imp B3 --altitude 30ft")
    with pytest.raises(RefusedError, match="Imp cannot land: Hero is there"):
        game.do("fly Imp 0")
    game.do("condition Imp asleep")
    texts = [event.text for event in game.do("fly Imp 0")]
    assert texts[0] == "Imp falls 30 ft." and "Imp shares its space with Hero. Move one." in texts


@pytest.mark.parametrize(("start", "end"), [(0, 6), (6, 0)])
def test_a_flier_passes_an_ally_or_the_fallen_but_no_enemy(start, end):
    bat = {"name": "Bat", "at": "B3", "altitude": 3}
    game = yard(bat, hero={"altitude": start})
    with pytest.raises(RefusedError, match="Bat is in the way"):
        game.do(f"fly Hero {end}")
    assert game.do(f"fly Hero {end}", seat="Hero")[0].text.endswith("Bat is in the way.")
    assert game.creature("Hero").altitude == start
    game.do("condition Bat down")
    for each in (game, yard(bat | {"side": "party"}, hero={"altitude": start})):
        each.do(f"fly Hero {end}", seat="Hero")
        assert each.creature("Hero").altitude == end


def test_a_player_is_told_why_a_flier_stays_where_it_is():
    game = yard({"name": "Imp", "at": "B3"}, hero={"altitude": 2})
    assert game.do("fly Hero 0", seat="Hero")[0].text == "Hero stays at 10 ft: Imp is there."


def test_a_flier_learns_each_roof_as_it_comes_into_sight_and_again_once_it_is_raised():
    def roofs():
        with game.reading() as txn:
            heights = txn.memory(game.creature("Hero")).heights.values()
            return [(height, bits.bit_count()) for seen in heights for height, bits in seen.roofs]

    areas = [{"kind": "indoors", "squares": squares} for squares in ("D2:E3", "N2:O4")]
    game = yard(hero={"altitude": 4}, area=areas, wall_height=2, sight_range=5)
    assert roofs() == [(2, 4)]
    game.do("move Hero M3 B3")
    assert roofs() == [(2, 10)]
    game.do("set wall_height 3")
    assert roofs() == [(2, 6), (3, 4)]


def test_t3_a_flight_past_the_flying_speed_gives_the_turns_total():
    game = yard({"name": "Bat", "at": "P8"}, hero={"fly_speed": 8})
    game.do("fight Hero Bat")
    assert game.do("fly Hero 40 ft")[0].text == "Hero flies to 40 ft."
    assert game.do("fly Hero 0")[0].text == "Hero lands. That makes 80 ft this turn, at speed 40 ft."
