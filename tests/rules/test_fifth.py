"""V1 to V5."""

import pytest

from tests.boards import area, board, wall

BOTH = pytest.mark.parametrize("rules", ["5e", "5e-2024"])
HERO = {"side": "party"}
GHOST = {"conditions": ["invisible"]}
DARKNESS = [area("magical darkness", "B1:Z1")]


def sight(distance=3, rules="5e", senses=(), **keys):
    """How A makes out B."""
    viewer = {"senses": list(senses)} | keys.pop("A", {})
    drawing = ("A" + "." * (distance - 1) + "B").ljust(30, ".")
    ruling = board(drawing, rules=rules, A=viewer, **keys).see("A", "B")
    return "unseen" if not ruling.seen else {10: "clear", 5: "dim"}[ruling.passive_perception]


@BOTH
def test_v1_light_obscurement_hinders_perception_once_and_attacks_never(rules):
    game = board("A..B", rules=rules, ambient="dim", A={"perception": 4}, area=[area("fog", "D1")])
    assert (game.see("A", "B").passive_perception, game.see("A", "B").attack_mode) == (9, "normal")
    assert game.examine("A", "D1").penalty == -5


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"ambient": 100, "B": GHOST},
        {"ambient": 100, "A": {"conditions": ["blinded"]}},
        {"ambient": 100, "area": [area("dense fog", "B1")]},
        {"ambient": 100, "distance": 1, "area": [area("dense fog", "B1")]},
    ],
)
def test_v1_what_is_unseen(keys):
    assert sight(**keys) == "unseen"


def test_v2_darkvision_lifts_the_light_one_step_within_its_range():
    assert [sight(d, senses=["darkvision"]) for d in (12, 13)] == ["dim", "unseen"]
    assert [sight(d, senses=["darkvision 60 ft"], ambient="dim") for d in (12, 13)] == ["clear", "dim"]
    assert sight(senses=["darkvision"], area=DARKNESS) == "unseen"


def test_v2_a_range_is_a_straight_line():
    game = board("A....\n.....\n.....\n...BC", rules="5e", A={"senses": ["darkvision 4"]})
    assert (game.can_see("A", "B"), game.can_see("A", "C")) == (False, False)
    game = board("A....\n.....\n.....\n....C", rules="5e", A={"senses": ["darkvision 5"]})
    assert game.can_see("A", "C")


@pytest.mark.parametrize("sense", ["devil's sight", "truesight 24"])
def test_v2_devils_sight_and_truesight_pierce_both_darknesses_and_no_fog(sense):
    assert [sight(d, senses=[sense]) for d in (24, 25)] == ["clear", "unseen"]
    assert sight(senses=[sense], area=DARKNESS) == "clear"
    assert sight(senses=[sense], area=[area("dense fog", "B1")]) == "unseen"
    assert sight(senses=[sense], B=GHOST) == ("clear" if "true" in sense else "unseen")


def test_v2_devils_sight_helps_in_dim_light_only_in_2024():
    assert [sight(rules=r, senses=["devil's sight"], ambient="dim") for r in ("5e", "5e-2024")] == [
        "dim",
        "clear",
    ]


def test_v2_blindsight_needs_no_light_or_clear_air_but_total_cover_stops_it():
    murk = {"senses": ["blindsight 3"], "B": GHOST, "area": [area("dense fog", "B1")]}
    assert [sight(d, **murk) for d in (3, 4)] == ["clear", "unseen"]
    assert sight(A={"conditions": ["blinded"]}, **murk) == "clear"
    assert sight(wall=[wall((2, 0), (2, 1), kind="thick curtain")], **murk) == "clear"
    assert sight(wall=[wall((2, 0), (2, 1))], **murk) == "unseen"


def test_v2_tremorsense_locates_without_seeing():
    assert board("A..B", rules="5e", A={"senses": ["tremorsense 3"]}).see("A", "B").state == "unseen"


@BOTH
@pytest.mark.parametrize(
    ("lit", "mode"), [("A1:D1", "normal"), ("A1", "disadvantage"), ("D1", "advantage"), ("B1", "normal")]
)
def test_v3_who_is_unseen_decides_the_roll(lit, mode, rules):
    assert (
        board("A..B", rules=rules, area=[{"squares": lit, "ambient": 100}]).see("A", "B").attack_mode == mode
    )


def test_v3_cover_gives_its_bonus_and_only_the_best_counts():
    def bonus(drawing, **keys):
        return board(drawing, rules="5e", ambient=100, **keys).see("A", "B").cover_bonus

    assert [bonus(drawing) for drawing in ("A...B", "A....\n...#B", "A.#.B")] == [0, 2, None]
    assert bonus("A.C.B") == bonus("A.C.B", A=HERO, C=HERO) == 2
    assert bonus("A.C.B", area=[area("thin tree", "D1")]) == 2
    assert bonus("A.C.B", area=[area("great tree", "E1")]) == 5


def hall(rules="5e", **keys):
    return board("A" + "." * 39, rules=rules, **keys)


def kinds(game):
    scene = game.scene()
    return sorted(thing.kind for thing in (*scene.areas, *scene.items))


@BOTH
def test_v4_a_darkness_spell_has_radius_3_and_lasts_10_minutes(rules):
    game = hall(rules, ambient=100)
    game.do("cast 'darkness spell' F1")
    assert game.light_map()[:10, 0].tolist() == [100] * 2 + [0] * 7 + [100]
    game.do("wait 599s")
    assert kinds(game) == ["darkness spell"]
    game.do("wait 1s")
    assert kinds(game) == []


@pytest.mark.parametrize(
    ("square", "left"), [("L1", ["darkness spell"]), ("M1", ["darkness spell", "light spell"])]
)
@pytest.mark.parametrize("order", [1, -1])
def test_v4_darkness_ends_a_light_spell_that_it_overlaps(square, left, order):
    game = hall()
    for action in ["cast 'light spell' A1", f"cast 'darkness spell' {square}"][::order]:
        game.do(action)
    assert kinds(game) == left


def test_v4_magical_light_that_it_does_not_end_lights_it():
    game = board("A.....B", rules="5e", B={"holds": [{"bright": 4, "magical": True}]})
    game.do("cast 'darkness spell' G1")
    assert (kinds(game), game.can_see("A", "B")) == (["darkness spell"], True)
    game = board("A.....B", rules="5e", B={"holds": ["torch"]})
    game.do("cast 'darkness spell' G1")
    assert not game.can_see("A", "B")


@pytest.mark.parametrize("order", [1, -1])
def test_v4_daylight_ends_a_darkness_spell_and_lasts_an_hour(order):
    game = hall()
    for action in ["cast 'darkness spell' T1", "cast 'daylight spell' A1"][::order]:
        game.do(action)
    assert game.light_map()[:, 0].tolist() == [100] * 13 + [50] * 12 + [0] * 15
    game.do("wait 59m")
    assert game.light("A1").light == "bright"
    game.do("wait 1m")
    assert game.light("A1").light == "dark"


@pytest.mark.parametrize(
    ("item", "bright", "dim"),
    [
        ({"kind": "bullseye lantern", "facing": 90}, 12, 12),
        ({"kind": "lamp"}, 3, 6),
        ({"kind": "lantern"}, 6, 6),
    ],
)
def test_v4_lanterns_and_lamps(item, bright, dim):
    game = hall(A={"holds": [item]})
    assert game.light_map()[1:, 0].tolist() == [100] * bright + [50] * dim + [0] * (39 - bright - dim)
    game.do("wait 359m")
    assert game.light("B1").light == "bright"
    game.do("wait 1m")
    assert game.light("B1").light == "dark"


def test_v4_a_bullseye_lights_a_cone_and_a_hood_leaves_one_dim_square():
    game = board(".A.", rules="5e", A={"holds": [{"kind": "bullseye lantern", "facing": 90}]})
    assert game.light_map()[:, 0].tolist() == [0, 100, 100]
    game = board("A..", rules="5e", A={"holds": ["lantern"]})
    game.do("hood A lantern")
    assert game.light_map()[:, 0].tolist() == [50, 50, 0]


def stalk(rules, kind="great tree", ambient=100, drawing="A...B..", **keys):
    """B, with no bonus, is screened from A, whose passive Perception is 12."""
    keys = {"A": {"perception": 2, **HERO}, "area": [area(kind, "E1")]} | keys
    return board(drawing, rules=rules, ambient=ambient, **keys)


def hides(game, roll):
    game.do(f"hide B --roll {roll}")
    return game.see("A", "B").state == "hidden"


@BOTH
@pytest.mark.parametrize(
    ("kind", "possible"), [("great tree", True), ("dense fog", True), ("thin tree", False), ("fog", False)]
)
def test_v5_hiding_needs_more_than_half_cover_or_light_obscurement(kind, possible, rules):
    assert hides(stalk(rules, kind), 20) == possible


def test_v5_stealth_must_beat_passive_perception_which_dim_light_lowers():
    assert [hides(stalk("5e"), roll) for roll in (12, 13)] == [False, True]
    assert [hides(stalk("5e", ambient="dim"), roll) for roll in (7, 8)] == [False, True]


@pytest.mark.parametrize(
    ("rules", "roll", "state"),
    [("5e", 14, "hidden"), ("5e", 15, "seen"), ("5e-2024", 13, "hidden"), ("5e-2024", 14, "seen")],
)
def test_v5_a_search_that_ties_finds_only_in_2024(rules, roll, state):
    game = stalk(rules)
    assert hides(game, 16)
    game.do(f"search A --roll {roll}")
    assert game.see("A", "B").state == state


def test_v5_in_2024_the_check_is_dc_15_whoever_watches():
    keen = {"perception": 20, **HERO}
    assert [hides(stalk("5e-2024", A=keen), roll) for roll in (14, 15)] == [False, True]


@pytest.mark.parametrize(("rules", "hidden"), [("5e", True), ("5e-2024", False)])
def test_v5_in_2024_one_enemy_with_a_clear_view_spoils_it_against_all(rules, hidden):
    game = stalk(rules, drawing="A...B.C", C=HERO, area=[area("dense fog", "C1")])
    assert hides(game, 20) == hidden


@BOTH
@pytest.mark.parametrize("action", ["move B E2", "speak B", "attack B A"])
def test_v5_being_clearly_seen_noise_or_an_attack_ends_it(action, rules):
    game = stalk(rules, area=[area("thick foliage", "E1"), area("fog", "E2")], drawing="A...B..\n.......")
    assert hides(game, 20)
    game.do(action)
    assert game.see("A", "B").state != "hidden"


@BOTH
@pytest.mark.parametrize("kind", ["everburning torch", "light spell"])
def test_v4_a_darkness_spell_ends_a_held_light_of_level_2_or_less_for_good(rules, kind):
    game = board("A.....B", rules=rules, B={"holds": [kind]})
    game.do("cast 'darkness spell' G1")
    assert (game.can_see("A", "B"), game.creature("B").holds) == (False, ())


@BOTH
@pytest.mark.parametrize(
    ("weapon", "hands"),
    [
        ("quarterstaff", 1),
        ("heavy crossbow", 2),
        ("light crossbow", 2),
        ("hand crossbow", 1),
        ("+1 longbow", 2),
    ],
)
def test_h1_the_hands_that_a_weapon_takes(rules, weapon, hands):
    game = board("A", rules=rules, A={"holds": [weapon]})
    assert game.rules.hands(game.creature("A").holds[0]) == hands


@pytest.mark.parametrize(("rules", "seen"), [("5e", False), ("5e-2024", True)])
def test_v_the_revised_rules_count_squares_on_the_diagonal(rules, seen):
    creatures = [{"name": "A", "at": "A1", "senses": ["darkvision 60 ft"]}, {"name": "B", "at": "J10"}]
    assert board(size=[12, 12], rules=rules, creature=creatures).can_see("A", "B") == seen


@pytest.mark.parametrize(("rules", "light"), [("5e", "dark"), ("5e-2024", "bright")])
def test_v4_a_darkness_spell_spreads_round_a_corner_only_under_the_older_rules(rules, light):
    game = board(size=[8, 5], rules=rules, ambient="bright", wall=[wall((3, 0), (3, 2))])
    game.do("cast 'darkness spell' C2 --radius 5")
    assert (game.light("E1").light, game.light("B1").light) == (light, "dark")
