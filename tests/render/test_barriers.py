"""Each kind of barrier can be told from the rest."""

import io

from PIL import Image

from gloam.render.looks import barrier_look
from gloam.render.text import text_map
from gloam.scene import BARRIER_KINDS
from tests.boards import board, wall

KINDS = (
    "wall",
    "door",
    "window",
    "portcullis",
    "invisible wall",
    "arrow slit",
    "force wall",
    "proximity wall",
)


def room(kind):
    ranger = {"name": "Ranger", "side": "party", "at": "A2"}
    keys = {"sight": "proximity", "sight_distance": 1} if kind == "proximity wall" else {"kind": kind}
    return board(size=[4, 3], wall=[wall((2, 1), (2, 2), **keys)], creature=[ranger], ambient="bright")


def test_no_two_kinds_look_alike_in_a_picture():
    def leaf(kind):
        picture = Image.open(io.BytesIO(room(kind).render(scale=60)))
        return picture.convert("L").point(lambda grey: grey // 64).tobytes()

    assert len({leaf(kind) for kind in KINDS}) == len(KINDS)


def test_the_text_map_names_an_arrow_slit_and_a_force_wall_for_the_gm_and_for_a_player():
    for kind, glyph in (("arrow slit", ";"), ("force wall", "]")):
        for seat in (None, "Ranger"):
            *rows, legend = str(text_map(room(kind).map_layers(seat=seat))).splitlines()
            assert "".join(rows).count(glyph) == 1
            assert f"{glyph} {kind}" in legend


def test_only_the_gm_is_shown_that_a_wall_goes_by_proximity():
    game = room("proximity wall")
    assert "} proximity wall" in str(game)
    assert "proximity" not in str(text_map(game.map_layers(seat="Ranger")))


def test_the_table_of_looks_has_every_kind_of_barrier():
    for kind in (*BARRIER_KINDS, "proximity wall"):
        assert barrier_look(kind).width > 0
