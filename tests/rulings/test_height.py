"""Z1 to Z6, and each worked case."""

import pytest

from gloam.errors import InputError, LimitError, RefusedError
from tests.boards import area, board, said, wall

RULES = ["4e", "5e", "5e-2024", "percent"]


def across(x, top=None, **keys):
    return wall((x, 0), (x, 5), **keys, **({} if top is None else {"top": top}))


def ground(height, squares="I1:T5"):
    return {"squares": squares, "ground": height}


def pair(a=(0, 0), b=(8, 0), *, A=(), B=(), others=(), **keys):
    """A and B are in the third row, each at an x and an altitude."""
    creatures = [
        {"name": "A", "side": "party", "at": [a[0], 2], "altitude": a[1], **dict(A)},
        {"name": "B", "at": [b[0], 2], "altitude": b[1], **dict(B)},
        *others,
    ]
    return board(**{"size": [20, 5], "ambient": "bright", "creature": creatures} | keys)


def blocked(game, viewer, target):
    view = game.side_view(viewer, target)
    return sum(line["blocked"] for line in view["lines"])


HUT = {"wall": [wall((6, 1), (11, 1), (11, 4), (6, 4), (6, 1))], "wall_height": 2}
LEDGE, PIT = {"area": [ground(2)]}, {"area": [ground(-2, "I1:J5")]}
CASES = {
    "kerb": ({"wall": [across(7.9, 0.2)]}, (0, 0), (8, 0), ("none", 0), ("none", 0)),
    "waist high": ({"wall": [across(7.9, 0.5)]}, (0, 0), (8, 0), ("partial", 4), ("none", 0)),
    "shoulder high": ({"wall": [across(7.9, 0.8)]}, (0, 0), (8, 0), ("superior", 8), ("none", 0)),
    "tucked under a wall": ({"wall": [across(7.9, 2)]}, (0, 6), (8, 0), ("total", 12), ("total", 12)),
    "well back from it": ({"wall": [across(7.9, 2)]}, (0, 6), (12, 0), ("none", 0), ("none", 0)),
    "high flier": ({"wall": [across(4.5, 2)]}, (0, 0), (8, 10), ("none", 0), ("none", 0)),
    "peeping over": ({"wall": [across(4.5, 2)]}, (0, 0), (8, 2), ("superior", 8), ("superior", 8)),
    "endless wall": ({"wall": [across(4.5)]}, (0, 0), (8, 10), ("total", 12), ("total", 12)),
    "on a ledge's edge": (LEDGE, (0, 0), (8, 0), ("none", 0), ("none", 0)),
    "from its foot": (LEDGE, (6, 0), (8, 0), ("partial", 2), ("none", 0)),
    "back from the edge": (LEDGE, (3, 0), (10, 0), ("partial", 4), ("none", 0)),
    "far back": (LEDGE, (5, 0), (14, 0), ("total", 12), ("total", 12)),
    "in a pit": (PIT, (2, 0), (8, 0), ("total", 12), ("total", 12)),
    "from its rim": (PIT, (7, 0), (8, 0), ("none", 0), ("partial", 4)),
}


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("case", CASES)
def test_z4_each_worked_case(case, rules):
    terrain, a, b, there, back = CASES[case]
    game = pair(a, b, rules=rules, **terrain)
    for names, (cover, lines) in (("AB", there), ("BA", back)):
        ruling = game.see(*names)
        assert (ruling.cover, ruling.line_of_sight) == (cover, cover != "total"), said(ruling)
        assert cover == "total" or blocked(game, *names) == lines


def test_reasons_name_the_wall_the_ledge_and_the_roof():
    assert "Z4 B is 50 ft up, so the 10 ft wall at E3 gives it no cover." in said(
        pair(b=(8, 10), wall=[across(4.5, "10 ft")]).see("A", "B")
    )
    assert "Z4 The ledge at I3 hides B's legs: half cover." in said(
        pair((6, 0), rules="5e", **LEDGE).see("A", "B")
    )
    assert "Z3 A has no line of sight to B: the ledge at H3 is in" in said(pair((2, 0), **PIT).see("A", "B"))
    assert "the roof at I3 is in the way" in said(pair((8, 5), **HUT).see("A", "B"))


@pytest.mark.parametrize("rules", RULES)
def test_a_low_wall_is_not_blamed_for_what_a_pit_hides(rules):
    game = pair((2, 0), wall=[across(3, "3 ft")], rules=rules, **PIT)
    assert "no line of sight to B: the ledge at H3 is in the way" in said(game.see("A", "B"))


def test_nor_for_the_shade_in_a_pit():
    game = pair((2, 0), A={"holds": ["sunrod"]}, wall=[across(3, "3 ft")], ambient="dark", **PIT)
    assert "the ledge at H3 shades it" in said(game.light("I3"))


def test_a_flier_that_is_out_of_range_is_named_and_not_the_square_under_it():
    game = pair(b=(3, 30), A={"spells": ["fog cloud"]}, rules="5e")
    for seat in (None, "A"):
        with pytest.raises(RefusedError, match=r"^B is out of range"):
            game.do("cast fog cloud B --by A", seat=seat)


def test_z1_a_roof_is_solid_and_what_is_above_it_is_outdoors():
    game = pair(
        (8, 3), (9, 0), others=[{"name": "C", "at": "A3", "altitude": 3}], ambient="dark", sky="bright", **HUT
    )
    assert not game.see("A", "B").line_of_sight and not game.see("B", "A").line_of_sight
    assert game.see("C", "A").seen
    game.do({"action": "edit", "areas": [{"boxes": [[6, 1, 5, 3]], "roof": "outdoors"}]})
    assert game.see("A", "B").seen


def test_z1_one_as_tall_as_the_roof_sees_over_no_wall_under_it():
    game = pair((7, 0), (13, 0), A={"size": 2}, B={"size": 3}, **HUT)
    assert game.see("A", "B").cover == game.see("B", "A").cover == "total"


def test_z1_raising_the_ground_lifts_whoever_is_on_it():
    game = pair(wall=[across(4.5, 2)])
    assert not game.see("A", "B").seen
    game.do({"action": "edit", "areas": [{"boxes": [[8, 2, 1, 1]], "ground": 10}]})
    assert game.see("A", "B").seen and game.creature("B").altitude == 0
    game.undo()
    assert not game.see("A", "B").seen


@pytest.mark.parametrize(
    ("keys", "error", "words"),
    [
        ({"wall": [across(4, float("inf"))]}, InputError, "wall 1.*finite"),
        ({"area": [ground(1001)]}, LimitError, "area 1.*5,005 ft is past.*1,000 squares"),
        ({"area": [ground(1000.2)]}, LimitError, "area 1.*5,001 ft is past.*5,000 ft"),
        ({"wall": [across(4, height=2)]}, InputError, 'wall 1.*use "top"'),
        ({"area": [area("fog", "J2", height=2)]}, InputError, 'area 1.*"ground".*"top"'),
        ({"wall": [across(12, 1)], **LEDGE}, InputError, "wall at M3: its top, at 5 ft, is under the ground"),
        ({"area": [ground(2), area("fog", "J2", top=1)]}, InputError, "fog at J2: its top"),
        ({"B": {"altitude": -1}}, InputError, "B: an altitude of -5 ft is inside the ground"),
        ({"solid": "I3", "wall_height": 2, "B": {"altitude": 1}}, InputError, "I3 is solid up to 10 ft"),
    ],
)
def test_z1_bad_heights_are_refused_with_the_place_and_the_cause(keys, error, words):
    with pytest.raises(error, match=words):
        pair(**keys)


@pytest.mark.parametrize(("rules", "feet"), [("5e", 25), ("4e", 20)])
def test_z2_distance_has_a_third_axis(rules, feet):
    game = pair(b=(3, 4), rules=rules)
    assert game.measure("A", "B").feet == feet
    assert f"Z2 B is 20 ft above A, and so {feet} ft away." in said(game.see("A", "B"))


@pytest.mark.parametrize("rules", RULES)
def test_z2_light_and_senses_end_above(rules):
    game = pair(b=(1, 1), A={"holds": ["torch"], "senses": ["darkvision 4"]}, ambient="dark", rules=rules)
    assert game.see("A", "B").seen
    game.do("fly B 30")
    assert not game.see("A", "B").seen and game.see("B", "A").seen


@pytest.mark.parametrize("rules", RULES)
def test_z2_tremorsense_needs_both_on_the_ground(rules):
    game = pair(A={"senses": ["tremorsense"]}, wall=[across(4)], rules=rules)
    assert game.see("A", "B").state == "unseen"
    game.do("fly B 5 ft")
    assert game.see("A", "B").state == "unnoticed"


def test_z2_a_flier_is_out_of_reach_out_of_earshot_and_above_the_fire():
    game = pair(b=(1, 2), ambient="dark", area=[area("oil", "C3")])
    assert game.usual_attack("A", "B") == "ranged"
    game.do("fire C3")
    assert not any(event.type == "burning" for event in game.do("move B C3"))
    assert any(event.type == "burning" for event in game.do("fly B 0"))
    game.do("fly B 30")
    game.do("move B D3")
    assert game.see("A", "B").state == "unnoticed"


def test_z3_a_flier_sees_over_walls_and_sees_a_roof_but_nothing_under_it():
    game = pair(**HUT)
    assert not any("roofs" in chunk for chunk in game.view("A")["ground"])
    game.do("fly A 12", seat="A")
    view = game.view("A")
    assert view["you"]["altitude"] == 12 and not view["creatures"]
    assert view["ground"][0]["roofs"] == [[2, 6, y, 5, 1] for y in (1, 2, 3)]
    known = int.from_bytes(bytes.fromhex(view["ground"][0]["known"]), "little")
    assert known >> 16 * 15 + 2 & 1 and not known >> 16 * 8 + 2 & 1


@pytest.mark.parametrize("rules", RULES)
def test_z4_light_passes_over_a_low_wall(rules):
    def is_seen(top):
        lights = [{"kind": "torch", "at": "G3"}]
        return (
            pair((15, 0), light=lights, wall=[across(7.5, top)], ambient="dark", rules=rules)
            .see("A", "B")
            .seen
        )

    assert is_seen(0.9) and not is_seen(1.5)


def test_z4_a_body_is_in_the_way_only_at_its_own_height():
    def cover(altitude, target):
        between = {"name": "C", "at": "E2", "size": 3, "altitude": altitude}
        return pair(b=(8, target), others=[between], rules="5e").see("A", "B").cover

    assert [cover(0, 0), cover(4, 0), cover(0, 12), cover(5, 12)] == ["partial", "none", "none", "partial"]


def test_z5_a_flier_is_not_behind_the_bushes_that_it_flies_over():
    game = pair(area=[area("bushes", "H1:I5")])
    assert game.see("A", "B").concealment == "partial"
    game.do("fly B 3")
    assert game.see("A", "B").concealment == "none"


def test_z5_fog_ends_at_its_top_and_a_radius_is_a_sphere():
    game = pair((0, 3), (8, 3), area=[area("dense fog", "E1:K5", top=2)], rules="5e")
    assert game.see("A", "B").seen
    game.do("fly B 0")
    assert not game.see("A", "B").seen
    for rules, hidden in (("5e", False), ("4e", True)):
        fog = {"kind": "dense fog", "at": "G3", "radius": 2}
        assert pair((19, 2), (8, 2), area=[fog], rules=rules).see("A", "B").seen != hidden


def test_z5_a_fence_keeps_its_rule_between_creatures_on_its_level():
    game = pair(wall=[across(4, kind="low wall")], area=[ground(3, "A1:T5")])
    assert game.see("A", "B").cover == "superior"
    game.do("fly A 2"), game.do("fly B 2")
    assert game.see("A", "B").cover == "none"


def test_z5_templates_and_spells_reach_into_the_air():
    game = pair(b=(8, 6), rules="5e", others=[{"name": "C", "at": "I3"}])

    def caught(*shape):
        return [each.name for each in game.template(*shape).caught]

    assert caught("burst", 4, "I3") == ["C"] and caught("burst", 4, "B") == []
    assert caught("cone", 12, "A", "B") == ["B"] and caught("cone", 6, "B", "I3") == ["C"]
    game.do("cast darkness B --by A")
    assert not game.see("A", "B").seen and game.see("A", "C").seen


def test_z6_a_flier_crosses_what_is_lower_and_holds_its_level():
    game = pair((0, 1), (19, 0), wall=[across(4, 2)], **PIT)
    with pytest.raises(RefusedError, match="wall"):
        game.do("move A I3")
    game.do("fly A 2")
    game.do("move A I3")
    assert game.creature("A").altitude == 4
    game.do("move A T3")
    assert game.creature("A").at == game.creature("B").at


def test_z6_a_path_takes_the_steps_and_a_fall_is_reported():
    game = pair((6, 0), (19, 0), area=[ground(2), ground(1, "H1")])
    assert (7, 0) in game.route("A", "J3")
    game.do("move A J3")
    assert "A falls 10 ft to H3." in [event.text for event in game.do("move A G3 --climb")]
    with pytest.raises(RefusedError, match="a ledge is in the way"):
        pair((6, 0), (19, 0), **LEDGE).do("move A J3")


@pytest.mark.parametrize("action", ["climb A", "place A cellar/B2", "bring A cellar/B2"])
def test_z6_a_flier_from_another_floor_arrives_under_the_roof(action):
    cellar = {"name": "cellar", "wall_height": 2, "map": "####\n#..#\n####"}
    game = pair((0, 10), floor=[cellar], feature=[{"kind": "stairs", "at": "A3", "to": "cellar/B2"}])
    game.do(action)
    assert (game.creature("A").floor, game.creature("A").altitude) == ("cellar", 1)


def test_z6_the_gm_is_told_how_far_a_stricken_flier_would_fall():
    game = pair((0, 0), (3, 4), B={"hp": 5}, **HUT)
    assert "B would fall 20 ft. Unless it hovers, set its altitude to 0 ft." in map(str, game.do("hurt B 5"))
    assert not any("would fall" in event.text for event in [*game.log(seat="A"), *game.do("move A B3")])
    assert game.do("fly B 0")[0].text == "B falls 20 ft."
    for altitude, told in ((2, []), (3, ["B would fall 5 ft. Unless it hovers, set its altitude to 10 ft."])):
        events = pair((0, 0), (8, altitude), **HUT).do("condition B asleep")
        assert [event.text for event in events if event.type == "note"] == told


def test_z6_a_flier_is_told_when_the_ground_rises_to_meet_it():
    assert "A lands at I3." in map(str, pair((6, 2), (19, 0), **LEDGE).do("move A J3"))


def test_a_player_takes_back_what_they_dropped_on_a_roof_but_not_from_under_it():
    game = pair((8, 2), (0, 0), A={"holds": ["torch"]}, **HUT)
    game.do("drop A torch", seat="A")
    inside = game.suppose("place A A1", "fly A 0", "place A I3")
    with pytest.raises(RefusedError, match="has no"):
        inside.do("take A torch", seat="A")
    for each in (game, inside.suppose("place A A1", "fly A 2", "place A I3")):
        each.do("take A torch", seat="A")
        assert [item.kind for item in each.creature("A").holds] == ["torch"]


@pytest.mark.parametrize("height", ["0", "-10ft"])
def test_z1_walls_must_rise_above_the_ground(height):
    with pytest.raises(InputError, match="is not above the ground"):
        pair(**HUT).do(f"set wall_height {height}")
    with pytest.raises(InputError, match="is not above the ground"):
        pair(**HUT, area=[ground(-4, "S4:T5")]).do(f"set wall_height {height}")
    pair(area=[ground(-4, "A1:T5")]).do(f"set wall_height {height}")


def test_z6_a_flier_passes_over_a_trap_but_lands_on_it():
    game = pair((0, 1), (19, 0), feature=[{"kind": "trap", "at": "C3", "dc": 40}])
    assert "trap" not in [event.type for event in game.do("move A C3")]
    assert "A steps on the trap at C3, unawares." in map(str, game.do("fly A 0"))
    assert not any("trap" in event.text for event in game.log(seat="A"))


@pytest.mark.parametrize(("x", "altitude", "verb"), [(0, 8, "throw"), (6, 2, "throw"), (8, 2, "put")])
def test_what_is_thrown_or_put_from_above_a_roof_rests_on_it(x, altitude, verb):
    game = pair((x, altitude), (19, 0), A={"holds": ["torch"]}, **HUT)
    game.do(f"{verb} A torch J3", seat="A")
    assert [(item.point, item.altitude) for item in game.scene().items] == [((9.5, 2.5), 2)]


def test_z6_nobody_flies_through_a_roof():
    game = pair((8, 0), (9, 4), **HUT)
    for action in ("fly A 3", "fly B 0"):
        with pytest.raises(RefusedError, match="the roof is in the way"):
            game.do(action)
    game.do("fly A 3", seat="A")
    assert game.creature("A").altitude == 1


def test_a_player_who_walks_in_the_dark_stops_at_the_brink():
    game = pair((5, 0), (19, 0), ambient="dark", **PIT)
    assert not any("heights" in chunk for chunk in game.view("A")["ground"])
    assert "there is a ledge ahead" in game.do("move A L3", seat="A")[0].text
    assert game.creature("A").at == (7, 2)


def test_hiding_spots_include_the_foot_of_a_ledge():
    game = pair((5, 0), (14, 0), **LEDGE)
    spots = game.hide_spots("A").spots
    assert spots and all(spot.square[0] < 8 for spot in spots)


def test_an_attack_on_a_shared_square_goes_by_altitude():
    game = pair(b=(8, 6), others=[{"name": "C", "at": "I3"}])
    for flag, name in (("", "C"), ("--altitude 6", "B")):
        assert [e.data["target"] for e in game.do(f"attack A I3 {flag}") if e.type == "attack"] == [name]


@pytest.mark.parametrize("rules", RULES)
def test_z5_a_sloping_line_names_a_square_in_which_it_meets_the_wood(rules):
    game = pair(b=(10, 12), area=[area("pine", "C1:T5")], rules=rules)
    assert "pine at F3" in said(game.see("A", "B"))
    assert "pine at C3" in said(game.see("B", "A"))


@pytest.mark.parametrize("rules", RULES)
def test_z5_a_ruling_says_that_its_lines_pass_over_the_fog(rules):
    game = pair(b=(8, 10), area=[area("dense fog", "E1:T5", top=2)], rules=rules)
    assert "Z5 A's lines to B pass over the dense fog at I3." in said(game.see("A", "B"))
    game.do("fly B 5 ft")
    assert "Z5" not in said(game.see("A", "B"))


def test_z5_a_ruling_says_that_its_lines_pass_clear_of_a_cloud_in_the_air():
    game = pair(area=[{"kind": "dense fog", "at": "E3", "radius": 2, "altitude": 8}])
    assert "Z5 A's lines to B pass clear of the dense fog at E3." in said(game.see("A", "B"))


def test_z2_the_ruler_says_how_much_of_a_leg_is_height():
    game = pair(b=(3, 4), rules="5e")
    assert "A3 to D3, 20 ft higher: 25 ft" in str(game.measure("A", "B"))
    assert [leg.rise for leg in game.measure("B", "A", "C3").legs] == [-4, 0]
