import base64
import json

import pytest

from gloam.errors import FileError, InputError, LimitError
from gloam.formats import read_setup
from gloam.scene import Barrier, Item
from tests.formats.samples import first, line, notes, picture, read, uvtt, xy

LAMP = {"position": xy(4, 3), "range": 6}


def portal(**keys):
    return {"position": xy(9, 9), "bounds": line((1, 1), (2, 1)), **keys}


def test_a_cropped_map_moves_walls_portals_and_lights_alike():
    door, lamp = portal(bounds=line((11, 6), (12, 6))), {**LAMP, "position": xy(14, 8)}
    scene = first(uvtt([(10, 5), (10, 9)], origin=(10, 5), portals=[door], lights=[lamp]))
    assert [barrier.points for barrier in scene.barriers] == [((0, 0), (0, 4)), ((1, 1), (2, 1))]
    assert scene.items[0].point == (4, 3)


def test_a1_is_the_square_that_holds_the_pictures_corner():
    floor = first(uvtt(origin=(2.5, -0.25), size=(4.25, 4)), picture=picture()).floor
    assert (floor.box, floor.picture.x, floor.picture.y) == ((0, 0, 5, 5), 0.5, 0.75)


@pytest.mark.parametrize(
    ("version", "keys", "kind", "ajar"),
    [
        (0.3, {"closed": True}, "door", False),
        (0.3, {}, "door", False),
        ("0.2", {"closed": False}, "window", False),
        (1.0, {"closed": False}, "door", True),
        ("1", {"closed": False}, "door", True),
    ],
)
def test_portals(version, keys, kind, ajar):
    scene = first(uvtt(format=version, portals=[portal(**keys)]))
    assert scene.barriers == (Barrier(((1, 1), (2, 1)), kind, open=ajar),)


def test_object_outlines_are_walls_and_are_closed():
    (pillar,) = first(
        uvtt(objects_line_of_sight=[line((1, 1), (2, 1), (2, 1), (2, 2), (1.004, 1.006))])
    ).barriers
    assert pillar.kind == "wall" and pillar.points[0] == pillar.points[-1]


def test_a_light_is_bright_to_half_its_range_and_its_colour_has_alpha_first():
    scene = first(uvtt(lights=[{**LAMP, "color": "ffFFEBCF", "intensity": 5, "shadows": False}]))
    assert scene.items == (Item(point=(4, 3), bright=3, dim=6, color="#ffebcf", through_walls=True),)


@pytest.mark.parametrize(("lights", "ambient", "said"), [([LAMP], 0, "dark"), ([], 100, "bright")])
def test_the_light_is_chosen_by_whether_there_are_lights(lights, ambient, said):
    setup = read(uvtt(lights=lights, environment={"ambient_light": "ffffffff"}))
    assert (setup.scenes[0].floor.ambient, setup.scenes[0].floor.light_guessed) == (ambient, True)
    assert f"Chose {said}" in notes(setup)


def test_what_is_over_a_square_outside_the_picture_is_dropped():
    lights = [{**LAMP, "position": xy(x, 3)} for x in (-0.5, -4)]
    setup = read(uvtt([(-40, 5), (40, 5)], [(30, 30), (31, 30)], [(2, 2), (2, 2)], lights=lights))
    assert setup.scenes[0].barriers == (Barrier(((-1, 5), (11, 5))),)
    assert [light.point for light in setup.scenes[0].items] == [(-0.5, 3)]
    assert "1 light off the map, 1 wall segment off the map and 1 wall of no length" in notes(setup)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("prefix", ["", "data:image/png;base64,"])
def test_the_picture_is_known_by_its_bytes(kind, prefix):
    art = picture(kind=kind)
    setup = read(uvtt(image=prefix + base64.b64encode(art).decode()))
    assert setup.pictures == {setup.scenes[0].floor.picture.digest: art}


def test_a_path_is_followed_only_inside_the_maps_folder(tmp_path):
    folder = tmp_path / "maps"
    folder.mkdir()
    (tmp_path / "private.png").write_bytes(picture(color="red"))
    (folder / "art.png").write_bytes(picture())
    (folder / "link.png").symlink_to(tmp_path / "private.png")

    def pictures(image):
        (folder / "map.uvtt").write_text(json.dumps(uvtt(image=image)))
        return list(read_setup(folder / "map.uvtt").pictures.values())

    assert pictures("art.png") == pictures("C:\\Maps\\art.png") == [picture()]
    private = str(tmp_path / "private.png")
    for image in ("../private.png", "..%2Fprivate.png", "link.png", private, f"file://{private}", "a\0", ""):
        assert pictures(image) == []


def test_a_broken_picture_is_named():
    with pytest.raises(FileError, match=r"map\.json: the picture is cut off"):
        read(uvtt(image=base64.b64encode(picture()[:-30]).decode()))


@pytest.mark.parametrize(
    ("document", "error", "message"),
    [
        (uvtt(size=(0, 10)), InputError, "more than zero"),
        ({"resolution": {"map_size": xy(5, 5), "pixels_per_grid": 0}}, InputError, "more than zero"),
        (uvtt([(0, 0), (float("inf"), 1)]), InputError, "line_of_sight 1, entry 2, x: .*finite"),
        ({"line_of_sight": []}, InputError, "resolution: this is missing"),
        (uvtt(size=(1001, 10)), LimitError, "1,001 squares"),
        (uvtt(lights=[{}] * 2001), LimitError, "2,001 lights"),
        (uvtt(line_of_sight=[[0] * 200_002]), LimitError, "200,001 wall segments"),
    ],
)
def test_bad_maps(document, error, message):
    with pytest.raises(error, match=message):
        read(document)
