"""Table O, O1 and O2."""

import pytest

from tests.boards import area, board, said, wall

AREAS = {
    "foliage": ("lightly", 20, "lightly"),
    "scrub": ("lightly", 20, "lightly"),
    "bushes": ("lightly", 40, "lightly"),
    "thick foliage": ("heavily", 60, "heavily"),
    "pine": ("heavily", 60, "heavily"),
    "thin tree": ("partial", 20, "half"),
    "fence": ("partial", 40, "half"),
    "low wall": ("superior", 60, "three-quarters"),
    "great tree": ("superior", 80, "three-quarters"),
    **dict.fromkeys(["fog", "mist", "smoke", "deep shadow"], ("lightly", 20, "lightly")),
    **dict.fromkeys(["dense fog", "dense mist", "dense smoke"], ("heavily", 40, "heavily")),
    **dict.fromkeys(["planar mist", "planar smoke"], ("totally", 80, "heavily")),
    "magical darkness": ("totally", 0, "heavily"),
}
WEATHER = {
    **dict.fromkeys(["cloudy", "drizzle"], ("", 10, "")),
    **dict.fromkeys(["rain", "snow"], ("", 20, "")),
    **dict.fromkeys(["sleet", "snowstorm", "heavy rain", "heavy snow"], ("lightly", 30, "lightly")),
    "storm": ("lightly", 40, "lightly"),
    **dict.fromkeys(["tropical storm", "blizzard"], ("lightly", 60, "lightly")),
    **dict.fromkeys(["heavy blizzard", "magical storm"], ("heavily", 80, "heavily")),
}
FOURTH = {
    # concealment from afar, concealment when adjacent, cover
    "": ("none", "none", "none"),
    "lightly": ("partial", "partial", "none"),
    "heavily": ("total", "partial", "none"),
    "totally": ("total", "total", "none"),
    "partial": ("none", "none", "partial"),
    "superior": ("none", "none", "superior"),
}
FIFTH = {
    # seen, passive Perception, bonus to AC
    "": (True, 10, 0),
    "lightly": (True, 5, 0),
    "heavily": (False, 10, 0),
    "half": (True, 10, 2),
    "three-quarters": (True, 10, 5),
}
ROWS = [*((kind, "E1") for kind in AREAS), *((kind, "C1") for kind in AREAS), *((k, None) for k in WEATHER)]


def row(kind, where, rules):
    """B at E1 is in the thing or behind it, to A. C is beside B."""
    keys = {"area": [area(kind, where)]} if where else {"weather": kind}
    return board("A...BC", rules=rules, ambient="bright", **keys)


@pytest.mark.parametrize(("kind", "where"), ROWS)
def test_o_each_row_under_4e(kind, where):
    far, near, cover = FOURTH[(AREAS | WEATHER)[kind][0]]
    game = row(kind, where, "4e")
    assert (game.see("A", "B").concealment, game.see("A", "B").cover) == (far, cover)
    assert game.see("C", "B").concealment == ("none" if where == "C1" else near)


@pytest.mark.parametrize(("kind", "where"), ROWS)
def test_o_each_row_under_percent(kind, where):
    ruling = row(kind, where, "percent").see("A", "B")
    assert (ruling.concealment_percent, ruling.cover) == ((AREAS | WEATHER)[kind][1], "none")


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(("kind", "where"), ROWS)
def test_o_each_row_under_5e(kind, where, rules):
    ruling = row(kind, where, rules).see("A", "B")
    assert (ruling.seen, ruling.passive_perception, ruling.cover_bonus) == FIFTH[(AREAS | WEATHER)[kind][2]]


def concealment(drawing, *areas, **keys):
    return board(drawing, ambient="bright", area=list(areas), **keys).see("A", "B").concealment


def test_o1_a_line_along_the_outer_edge_does_not_count():
    assert concealment(".....\nA...B\n.....", area("fog", ["A1:E1", "A3:E3"])) == "none"


def test_o1_the_viewer_takes_its_best_corner():
    assert concealment("A....\n.....\n....B", area("fog", "B1")) == "none"
    assert concealment("A....\n.....\n....B", area("fog", "C2")) == "partial"


def test_o1_a_scout_at_the_edge_of_a_thicket_sees_out():
    thicket = area("thick foliage", "A1:B3")
    edge = board(".....\n.A..B\n.....", ambient="bright", area=[thicket])
    assert (edge.see("A", "B").concealment, edge.see("B", "A").concealment) == ("none", "total")
    assert concealment(".....\nA...B\n.....", thicket) == "total"


def test_o1_an_area_may_be_a_polygon():
    assert concealment("A...B", {"kind": "fog", "polygon": [[2, 0], [3, 0], [3, 1], [2, 1]]}) == "partial"


def test_o1_weather_counts_when_either_is_outdoors():
    game = board(".######\nA=.B.C#\n.######", rules="percent", ambient=100, weather="rain")
    assert [game.see(*pair).concealment_percent for pair in ("AB", "BA", "BC")] == [20, 20, 0]


def test_o_an_aura_follows_and_deep_shadow_spares_its_bearer():
    def aura(kind):
        return board("A....B", ambient=100, area=[{"kind": kind, "radius": 1, "follows": "B"}])

    assert [aura(kind).see("B", "A").concealment for kind in ("deep shadow", "smoke")] == ["none", "partial"]
    game = aura("deep shadow")
    game.do("move B D1")
    assert game.see("A", "B").concealment == "partial"


def test_o_an_area_exempts_and_expires():
    game = board("A.B.C", ambient=100, area=[area("fog", "C1", exempt=["C"], expires="1m")])
    assert (game.see("A", "B").concealment, game.see("C", "B").concealment) == ("partial", "none")
    game.do("wait 1m")
    assert game.see("A", "B").concealment == "none"


def test_o_areas_do_not_stop_light():
    assert board("*...", area=[area("planar smoke", "B1:C1")]).light("D1").light == "bright"


def fenced(a, b, *fences, rules=None, **keys):
    creatures = [{"name": "A", "at": a}, {"name": "B", "at": b}]
    keys = {"ambient": 100} | keys
    return board(size=[14, 12], rules=rules, wall=list(fences), creature=creatures, **keys)


@pytest.mark.parametrize(
    ("kind", "cover", "share", "bonus"), [("fence", "partial", 40, 2), ("low wall", "superior", 60, 5)]
)
def test_o2_a_line_counts_when_it_is_crossed(kind, cover, share, bonus):
    line = wall((5, 0), (5, 12), kind=kind)
    assert fenced("B5", "I5", line).see("A", "B").cover == cover
    assert fenced("B5", "I5", line, rules="percent").see("A", "B").concealment_percent == share
    assert fenced("B5", "I5", line, rules="5e").see("A", "B").cover_bonus == bonus
    assert fenced("B5", "E9", line).see("A", "B").cover == "none"


def test_o2_it_stops_neither_sight_light_nor_movement():
    game = fenced(
        "D5", "H5", wall((5, 0), (5, 12), kind="low wall"), ambient=0, light=[{"kind": "torch", "at": "C5"}]
    )
    assert game.see("A", "B").concealment == "none"
    game.do("move A G5")
    assert game.creature("A").at == (6, 4)


def test_o2_one_beside_the_viewer_and_not_the_target_does_not_count():
    line = wall((5, 0), (5, 12), kind="fence")
    game = fenced("E5", "I5", line)
    assert (game.see("A", "B").cover, game.see("B", "A").cover) == ("none", "partial")
    assert fenced("E5", "F5", line).see("A", "B").cover == "partial"


def test_o2_the_far_side_of_a_pen_counts_for_a_viewer_beside_the_near_side():
    pen = wall((3, 2), (8, 2), (8, 8), (3, 8), (3, 2), kind="fence")
    assert fenced("C5", "F5", pen).see("A", "B").cover == "none"
    beyond = fenced("C5", "L5", pen).see("A", "B")
    assert beyond.cover == "partial"
    assert "behind the fence at I5" in said(beyond)


def test_o2_a_line_drawn_in_pieces_counts_as_one():
    pieces = [wall((5, y), (5, y + 1), kind="low wall") for y in range(12)]
    assert fenced("B2", "I10", *pieces).see("A", "B").cover == "superior"
    assert fenced("E2", "G11", *pieces).see("A", "B").cover == "none"


def test_o2_no_obstacle_gives_more_cover_than_a_solid_square():
    drawing = "A....\n....B"
    assert board(drawing, ambient=100, solid=["D2"]).see("A", "B").cover == "partial"
    assert board(drawing, ambient=100, area=[area("great tree", "D2")]).see("A", "B").cover == "partial"
