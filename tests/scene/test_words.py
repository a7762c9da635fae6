"""Squares, distances, times and light levels, as people type them."""

import pytest

from gloam import InputError
from gloam.scene import Creature, parse_square, square_name
from gloam.scene.durations import duration_name, parse_duration
from gloam.scene.floor import parse_light_level
from gloam.scene.squares import box_name, parse_box, parse_distance, reads_as_square


@pytest.mark.parametrize(
    ("name", "square"),
    [("A1", (0, 0)), ("C2", (2, 1)), ("Z9", (25, 8)), ("AA1", (26, 0)), ("ALL1000", (999, 999))],
)
def test_g1_square_names(name, square):
    assert (parse_square(f" {name.lower()} "), square_name(square)) == (square, name)


def test_a_range_may_give_its_corners_in_any_order():
    assert parse_box("j2:I4") == (8, 1, 2, 3)
    assert (box_name((8, 1, 2, 3)), box_name((8, 1, 1, 1))) == ("I2:J4", "I2")


def test_a_name_is_a_square_only_if_a_map_could_have_it():
    assert [reads_as_square(name) for name in ("B2", "Orc2", "B 2")] == [True, False, False]


@pytest.mark.parametrize(("text", "squares"), [("12", 12), ("60 ft", 12), ("60'", 12), ("2.5 Squares", 2.5)])
def test_g1_a_square_is_five_feet(text, squares):
    assert parse_distance(text) == squares


@pytest.mark.parametrize(
    ("text", "seconds"), [("3 rounds", 18), ("10M", 600), ("1h 30 min", 5400), ("1.5 h", 5400)]
)
def test_lengths_of_time_read_back(text, seconds):
    assert parse_duration(text) == parse_duration(duration_name(seconds)) == seconds


@pytest.mark.parametrize(("value", "light"), [("Cloudy_Night", 40), ("35%", 35), (70.0, 70), (0, 0)])
def test_l1_a_light_level_is_a_name_or_a_number(value, light):
    assert parse_light_level(value) == light


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_square, "2C", "is not a square"),
        (parse_distance, "-3", "is not a distance"),
        (parse_duration, "10", "is not a length of time"),
        (parse_duration, "2 moons", "is not a length of time"),
        (parse_light_level, "moonlihgt", 'Did you mean "moonlight"'),
        (parse_light_level, 251, "from 0 to 250"),
        (parse_light_level, 12.5, "whole number"),
    ],
)
def test_a_slip_is_refused_with_its_cause(parse, text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_g1_a_creature_fills_a_square_of_its_size():
    assert Creature("Ogre", (3, 1), size=2).squares == [(3, 1), (4, 1), (3, 2), (4, 2)]


def test_different_sides_are_enemies_the_neutral_apart():
    hero = Creature("Hero", side="party")
    assert [hero.is_enemy_of(Creature("X", side=side)) for side in ("party", "cult", "neutral")] == [
        False,
        True,
        False,
    ]
