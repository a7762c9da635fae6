"""P1 to P7, and P9."""

import pytest

from tests.boards import area, board, said, wall


def game_of(drawing=None, rules="percent", **keys):
    return board(drawing, rules=rules, **keys)


def ruled(drawing=None, attack="ranged", **keys):
    return game_of(drawing, **keys).see("A", "B", attack=attack)


def magic(at):
    return {"kind": "everburning torch", "at": at}


def test_p1_light_is_the_background_and_only_the_strongest_source():
    torches = [{"kind": "torch", "at": at} for at in ("A1", "A2")]
    assert game_of(size=[15, 2], ambient=30, sky=10, light=torches).light("N1").value == 30 + 20


def test_p1_an_excess_offsets_its_opposite():
    dark = area("magical darkness", "C1", strength=120)
    assert ruled("A.B", ambient=80, light=[magic("A1")], area=[dark]).light_percent == 60


def test_p1_light_is_clamped_before_concealment_and_visibility_stops_at_0():
    assert ruled("A*B", ambient=100, area=[area("fog", "C1")]).visibility == 80
    assert ruled("A.B", ambient=10, area=[area("fog", "C1")]).visibility == 0


def test_p2_distance_is_the_straight_line_between_centres():
    game = game_of(size=[5, 5], light=[{"kind": "torch", "at": "A1"}])
    assert [game.light(square).value for square in ("D1", "C3", "D2", "E5")] == [100, 100, 80, 80]


def test_p2_radii_add_100_and_50_and_a_strength_starts_the_fade():
    radii, weak = {"bright": 1, "dim": 3, "at": "A1"}, {"kind": "candle", "strength": 50, "at": "A1"}
    assert game_of(".....", light=[radii]).light_map()[:, 0].tolist() == [100, 100, 50, 50, 0]
    assert game_of(".....", light=[weak]).light_map()[:, 0].tolist() == [50, 50, 30, 10, 0]


def test_p2_openings_lessen_a_source_and_their_losses_add():
    assert game_of("*=+/").light_map()[:, 0].tolist() == [100, 90, 40, 30]


def test_p2_a_wall_still_shadows():
    assert game_of("*#.").light("C1").value == 0


def test_p2_a_source_takes_the_cheapest_way():
    walls = [wall((3, 0), (3, 2), kind="door"), wall((3, 2), (3, 4), kind="window")]
    game = game_of(size=[5, 4], wall=walls, light=[{"kind": "lantern", "at": "B2"}])
    assert (game.light("E1").value, game.light("E3").value) == (50, 90)


def test_p2_light_crosses_a_double_door_or_a_shuttered_window_once():
    lantern = [{"kind": "lantern", "at": "A2"}]
    leaves = [wall((3, y), (3, y + 0.5), kind="door") for y in (0, 0.5, 1, 1.5, 2, 2.5)]
    layers = [wall((3, 0), (3, 3), kind=kind) for kind in ("window", "shutter")]
    assert game_of(size=[5, 3], wall=leaves, light=lantern).light("E2").value == 50
    assert game_of(size=[5, 3], wall=layers, light=lantern).light("E2").value == 50


def test_p3_only_magical_sources_count_within():
    dark = [area("magical darkness", "C1", strength=70)]
    assert ruled("A*B", ambient=90, area=dark).light_percent == 20
    assert ruled("A.B", area=dark, light=[magic("B1")]).light_percent == 30


@pytest.mark.parametrize(
    ("sense", "ambient", "distance", "light"),
    [
        ("low-light", 30, 20, 60),
        ("low-light", 70, 20, 100),
        ("low-light", 0, 1, 0),
        ("infravision", 0, 6, 100),
        ("infravision", 0, 7, 80),
        ("infravision", 0, 30, 20),
        ("infravision", 0, 31, 0),
        ("infravision", 90, 7, 90),
        ("darkvision", 0, 12, 100),
        ("darkvision", 0, 25, 60),
        ("darkvision 3", 0, 4, 80),
        ("truesight 5", 0, 5, 100),
        ("truesight 5", 0, 6, 0),
    ],
)
def test_p4_senses(sense, ambient, distance, light):
    assert (
        ruled("A" + "." * (distance - 1) + "B", ambient=ambient, A={"senses": [sense]}).light_percent == light
    )


@pytest.mark.parametrize(("sense", "light"), [("darkvision", 0), ("infravision", 0), ("truesight 5", 100)])
def test_p4_in_magical_darkness(sense, light):
    assert ruled("A.B", A={"senses": [sense]}, area=[area("magical darkness", "C1")]).light_percent == light


def test_p4_senses_apply_before_the_clamp_and_after_darkness():
    dark = [area("magical darkness", "C1", strength=60)]
    assert ruled("A.B", ambient=100, A={"senses": ["low-light"]}, area=dark).light_percent == 80


def test_p4_truesight_sees_the_invisible_and_blinded_is_0():
    ghost = {"conditions": ["invisible"]}
    assert ruled("A.B", ambient=100, B=ghost).visibility == 0
    assert ruled("A.B", A={"senses": ["truesight 5"]}, B=ghost).visibility == 100
    assert (
        ruled("A.B", ambient=100, A={"conditions": ["blinded"], "senses": ["darkvision"]}).light_percent == 0
    )


WORST = {"stacking": "worst of each group"}


def test_p5_by_an_option_the_groups_add_and_the_worst_in_each_counts():
    areas = [area("scrub", "B1"), area("bushes", "C1"), area("fog", "D1"), area("smoke", "E1")]
    ruling = ruled("A...B", ambient=100, weather="drizzle", area=areas, options=WORST)
    assert (ruling.concealment_percent, ruling.visibility) == (40 + 20 + 10, 30)


@pytest.mark.parametrize(
    ("walls", "a", "b", "share"),
    [
        ([wall((5, 0), (5, 4.5))], "H6", "E5", 20),
        ([wall((3, 2), (4, 2), (4, 3), (3, 3), (3, 2))], "A2", "E3", 40),
        ([wall((5, 0), (5, 4.75)), wall((5, 5), (5, 10))], "A7", "F5", 60),
        ([wall((5, 0), (5, 4.25)), wall((5, 4.75), (5, 10))], "A5", "F5", 80),
    ],
)
def test_p5_walls_conceal_by_their_share_of_the_lines(walls, a, b, share):
    creatures = [{"name": "A", "at": a}, {"name": "B", "at": b}]
    assert ruled(size=[9, 10], ambient=100, wall=walls, creature=creatures).concealment_percent == share


def test_p5_walls_are_of_the_obstacle_group():
    drawing = "A....\n...#B"
    assert ruled(drawing, ambient=100, area=[area("scrub", "E2")], options=WORST).concealment_percent == 40
    assert ruled(drawing, ambient=100, area=[area("fog", "E2")]).concealment_percent == 60


def test_p5_no_line_of_sight_is_0_and_allows_no_attack():
    ruling = ruled("A#B", ambient=100)
    assert (ruling.visibility, ruling.seen, ruling.attack_penalty) == (0, False, None)


P6 = {
    100: (0, 0, 0, 0, 0),
    90: (0, 0, 0, 0, 5),
    80: (-1, -1, 0, 0, 10),
    70: (-1, -1, -1, 0, 15),
    60: (-2, -2, -2, 0, 20),
    50: (-2, -2, -2, -1, 25),
    40: (-3, -3, -3, -2, 30),
    30: (-3, -3, -3, -3, 35),
    20: (-4, -4, -4, -4, 40),
    10: (-4, -4, -4, -5, 50),
}


@pytest.mark.parametrize("short", [0, 9])
@pytest.mark.parametrize("visibility", P6)
def test_p6_each_row_and_values_between_round_up(visibility, short):
    r = ruled("A.B", ambient=visibility - short)
    assert (r.attack_penalty, r.reflex, r.ac, r.sight_checks, r.hide_bonus) == P6[visibility]
    assert (r.seen, r.hide_automatic, r.flat_footed, r.poor_footing) == (True, False, False, 0)


def test_p6_the_row_for_0():
    attacks = [ruled("A.B", attack=kind).attack_penalty for kind in ("melee", "ranged", "close", "area")]
    dark, foggy = ruled("A.B"), ruled("A.B", ambient=20, area=[area("fog", "C1")])
    assert attacks == [-5, -10, 0, 0]
    assert (dark.reflex, dark.ac, dark.sight_checks, dark.hide_automatic) == (-5, -5, None, True)
    assert (foggy.visibility, foggy.sight_checks) == (0, -10)


def test_p6_examining_takes_the_penalty_on_sight_checks():
    answers = [game_of("A..", ambient=ambient).examine("A", "C1") for ambient in (100, 30, 0)]
    assert [(answer.possible, answer.penalty) for answer in answers] == [(True, 0), (True, -3), (False, None)]


def test_p7_flat_footed_is_for_one_opponent_and_poor_footing_for_the_viewers_square():
    game = game_of("A.B.C", area=[{"squares": "C1", "ambient": 100}])
    pairs = [game.see(*pair) for pair in ("AB", "AC", "BA")]
    assert [(r.flat_footed, r.poor_footing) for r in pairs] == [(False, 1), (True, 1), (True, 0)]
    assert ruled("A.B", A={"senses": ["infravision"]}).poor_footing == 0


def test_p7_a_large_viewer_has_footing_in_any_lit_square():
    assert ruled("A..B\n....", A={"size": 2}, area=[{"squares": "B2", "ambient": 10}]).poor_footing == 0


@pytest.mark.parametrize("attack", ["melee", "ranged"])
@pytest.mark.parametrize(
    ("visibility", "penalty"),
    [*((v, 0) for v in range(60, 101, 10)), (50, -1), (40, -2), (30, -3), (20, -4), (10, -5), (0, -10)],
)
def test_p9_each_row_of_the_linear_variant(visibility, penalty, attack):
    ruling = ruled("A.B", rules="percent-linear", ambient=visibility, attack=attack)
    assert (ruling.attack_penalty, ruling.reflex, ruling.ac) == (penalty,) * 3


def spell(kind, at):
    return {"kind": f"{kind} spell", "at": at}


@pytest.mark.parametrize(
    ("spells", "darknesses", "torch", "light"),
    [
        (["daylight", "light"], 1, False, 100),
        (["daylight"], 1, False, 100),
        (["daylight"], 2, False, 0),
        (["light"], 1, False, 0),
        (["light", "light"], 1, False, 100),
        (["light"], 1, True, 100),
        (["light"], 2, True, 0),
        ([], 1, True, 0),
    ],
)
def test_p1_magical_light_and_darkness_each_add_up(spells, darknesses, torch, light):
    game = game_of("....", light=[{"kind": "torch", "at": "A1"}] * torch)
    for kind in (*["magical darkness"] * darknesses, *(f"{each} spell" for each in spells)):
        game.do(f"cast {kind} C1")
    assert game.light("C1").value == light


def test_p1_the_reasons_name_each_spell_that_counts():
    lights = [spell("daylight", "C1"), spell("light", "C1"), {"kind": "torch", "at": "A1"}]
    reasons = said(game_of("....", light=lights, area=[area("magical darkness", "C1")]).light("C1"))
    for words in ("daylight spell at C1 adds 200", "light spell at C1 adds 100", "torch", "takes away 100"):
        assert words in reasons


def test_p1_a_daylight_spell_fades_as_any_light_of_its_radius():
    row = game_of("." * 62, light=[spell("daylight", "A1")]).light_map()[:, 0]
    assert row[[12, 13, 25, 60, 61]].tolist() == [100, 80, 60, 20, 0]


def test_p1_the_sky_may_be_over_100():
    assert ruled("A.B", sky=150, area=[area("magical darkness", "C1")]).visibility == 50


def test_p1_a_held_spell_counts_once_for_its_bearer_and_round_a_pillar():
    keys = {"A": {"holds": ["light spell"]}, "area": [area("magical darkness", "E2", strength=40)]}
    assert ruled("A....\n...#B", **keys).light_percent == 40


@pytest.mark.parametrize("squares", ["A1", "C1", "E1", "A1:E1"])
@pytest.mark.parametrize(("strength", "light"), [(100, 0), (40, 60)])
def test_p3_a_darkness_counts_once_around_the_viewer_between_them_or_around_the_target(
    squares, strength, light
):
    dark = area("magical darkness", squares, strength=strength)
    drawing = "......\n......\nA...B.\n......\n......"
    dark["squares"] = ":".join((squares[0] + "1", squares[-2] + "5"))
    assert ruled(drawing, sky="daylight", area=[dark]).light_percent == light


CURTAIN = [area("magical darkness", "C1:C3")]
ACROSS = ".......\nA.....B\n......."


def test_p3_only_magical_light_passes_through_darkness():
    assert ruled(ACROSS, sky="daylight", B={"holds": ["torch"]}, area=CURTAIN).visibility == 0
    assert ruled(ACROSS, sky="daylight", B={"holds": ["light spell"]}, area=CURTAIN).visibility == 100


def test_p3_two_darknesses_both_count_and_an_exempt_viewer_ignores_its_own():
    weak = [area("magical darkness", f"{column}1:{column}3", strength=30) for column in "CE"]
    assert ruled(ACROSS, sky="daylight", area=weak).visibility == 40
    assert ruled(ACROSS, sky="daylight", area=[weak[0] | {"exempt": "A"}, weak[1]]).visibility == 70


@pytest.mark.parametrize(
    ("sense", "visibility"), [("darkvision", 0), ("devil's sight", 100), ("blindsight", 100)]
)
def test_p3_senses_through_darkness(sense, visibility):
    assert ruled(ACROSS, A={"senses": [sense]}, area=CURTAIN).visibility == visibility


def test_p3_total_darkness_gives_every_penalty_against_everyone():
    game = game_of("A" + "." * 28 + "B", sky="daylight", B={"holds": ["light spell"]}, A={"side": "party"})
    game.do("cast magical darkness A")
    ruling = game.see("A", "B")
    assert (ruling.visibility, ruling.attack_penalty, ruling.flat_footed, ruling.poor_footing) == (
        0,
        -10,
        True,
        1,
    )
    assert game.view("A")["sight"]["width"] == 1
    game.do("move B R1")
    assert (game.see("A", "B").visibility, game.view("A")["sight"]["width"] > 1) == (100, True)


def test_p3_the_option_of_the_target_square_leaves_darkness_between_out():
    assert (
        ruled(ACROSS, sky="daylight", area=CURTAIN, options={"obscuring": "target square"}).visibility == 100
    )


def test_p5_each_different_kind_adds_and_the_same_kind_does_not():
    pines = [area("pine", "C1:C3"), area("pine", "E1:E3")]
    assert ruled(ACROSS, sky="daylight", area=pines).concealment_percent == 60
    assert ruled(ACROSS, sky="daylight", area=[*pines, area("bushes", "G2")]).concealment_percent == 100


@pytest.mark.parametrize(
    ("attacker", "defence"),
    [({}, (0, 0, False)), ({"conditions": ["invisible"]}, (-5, -5, True))],
)
def test_p6_a_ruling_gives_the_defenders_penalties_too(attacker, defence):
    ruling = ruled("A.B", sky="daylight", A=attacker)
    assert (ruling.target_ac, ruling.target_reflex, ruling.target_flat_footed) == defence


def test_p6_the_defender_goes_by_its_own_view_of_the_attacker():
    ruling = ruled("A....B", ambient=60, area=[{"squares": "F1", "ambient": 100}])
    assert (ruling.attack_penalty, ruling.target_ac, ruling.target_flat_footed) == (0, -2, False)


def test_p6_the_reasons_give_the_bonus_to_hide():
    assert "B would have +20 to Hide in Shadows from A" in said(ruled("A.B", ambient=60))
    assert "B would hide from A without fail" in said(ruled("A.B"))
