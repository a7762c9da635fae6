"""The ground that a creature makes out, judged only where it could have changed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gloam.facts.corner_lines import EVERY_CORNER, NONE
from gloam.facts.creature_arrays import Eyes
from gloam.facts.facts import Facts
from gloam.facts.ground_in_view import GroundInView
from gloam.facts.light.parts import Light
from gloam.facts.obscurement.veils import Veil
from gloam.facts.situations import Situation, situations_in_the_clear, situations_of_ground
from gloam.geometry.raster import Box, Raster, enclosing, grown, overlap
from gloam.rules.ruleset import BRIGHT, DIM, RuleSet
from gloam.rulings.made_out import ACROSS_ANY_MAP, each_judged, made_out, reach_of
from gloam.scene import Creature

_DARK = Light(0, 0, 0)


class VisibleSquares(NamedTuple):
    """Both rasters have the smallest box that holds what is made out."""

    seen: Raster
    shades: Raster
    """For each such square, one more than its light in the top byte, and its source's colour below."""


class Look(NamedTuple):
    """What was made out, and all that it took from the barriers."""

    squares: VisibleSquares
    field: Raster
    by_cover: bool
    """It went by what stops attacks as well, as blindsight does."""


class Outdated(NamedTuple):
    """An earlier look, with the field as it now is, that still holds except within a box."""

    look: Look
    box: Box


@lru_cache(maxsize=1024)
def _dark_reach(rules: RuleSet, eyes: Eyes) -> int:
    """How far these eyes may make out unlit ground. What is adjacent is judged whatever the light."""
    return max(reach_of(rules, Situation(eyes, _DARK, _DARK, 0)), 1)


def _fog_reach(facts: Facts, rules: RuleSet, creature: Creature) -> int:
    """How far it may make out ground in any light, given the areas that lie all round it."""
    veils = {
        Veil(area.kind, EVERY_CORNER, False, True, NONE)
        for area in facts.obscurements
        if area.mask.at(*creature.at)
        and creature.name not in area.exempt
        and area.volume.surrounds(creature.box, facts.layout.ground.column_of(creature))
    }
    if not veils:
        return ACROSS_ANY_MAP
    eyes, around = Eyes(creature.senses, creature.conditions), tuple(sorted(veils))
    lights = _DARK, Light(DIM, 0, 0), Light(BRIGHT, BRIGHT, 0, magical=BRIGHT)
    return max(reach_of(rules, Situation(eyes, light, light, 0, veils=around)) for light in lights)


def field_of(facts: Facts, rules: RuleSet, creature: Creature) -> Raster:
    """Its field of view, out to the farthest light or as far as it sees without any, unless fog ends it."""
    x, y, width, height = facts.lighting.lit_box
    (own_x, own_y), sight_range = creature.at, facts.scene.floor.sight_range
    to_light = max(own_x - x, own_y - y, x + width - own_x, y + height - own_y) if width else 0
    reach = max(to_light, _dark_reach(rules, Eyes(creature.senses, creature.conditions)), creature.size)
    if sight_range is not None and not creature.senses:
        reach = min(reach, int(sight_range))
    reach = min(reach, _fog_reach(facts, rules, creature))
    # Rounded up, so that the cached field serves while a torch wanders about.
    rounded = 1 << max(reach, 16).bit_length()
    within = rounded if rounded < max(facts.scene.floor.box) else None
    feet = facts.cube_of(creature).feet if facts.layout.relief else None
    return facts.layout.field_of_view(creature.box, within, feet)


def is_above_roofs(facts: Facts, creature: Creature) -> bool:
    """Z3: whether it is high enough to look down on them."""
    relief = facts.layout.relief
    return bool(relief and facts.layout.headroom(facts.cube_of(creature)) > relief.roof_height)


def roofs_seen(facts: Facts, rules: RuleSet, creature: Creature, among: Raster) -> Raster:
    """For one that is above them: which of some rooftops it makes out."""
    relief, column = facts.layout.relief, facts.layout.ground.column_of(creature)
    assert relief
    squares = (facts.shroud.cut_from(among) if creature.has_player else among).squares()
    eyes, height = np.clip(squares, creature.at, np.add(creature.at, creature.size - 1)), relief.roof_height
    squares = squares[facts.layout.line_of_sight("sight", eyes, squares, column, (height, height + 1))]
    seen, viewers = Raster.zeros(among.box), np.full(len(squares), facts.arrays.index[creature.id])
    if len(squares):
        situations, index, _, _ = situations_of_ground(facts, facts.arrays, viewers, squares, height)
        visible = [rules.exposure(each).sight.visible for each in situations]
        seen.cells[tuple((squares - among[:2]).T)] = np.take(visible, index)
    return seen.cropped()


def _worth_judging(facts: Facts, rules: RuleSet, creature: Creature, field: Raster) -> Raster:
    """The squares in its field of view that are lit, or that it could make out all the same."""
    box, lighting = field.box, facts.lighting
    worth = lighting.any_light(box)
    reach = _dark_reach(rules, Eyes(creature.senses, creature.conditions))
    held = (emitter.box for emitter in lighting.held.get(creature.id, ()))
    for near in (grown(creature.box, reach), *held):
        if shared := overlap(near, box):
            worth.part(shared)[:] = True
    return Raster(worth.x, worth.y, worth.cells & field.cells)


def _patched(earlier: VisibleSquares, patch: Raster) -> VisibleSquares:
    seen, shades = earlier
    before = shades.within(patch.box).cells
    if before.tobytes() == patch.cells.tobytes():  # On so few squares, quicker than NumPy's comparison.
        return earlier
    whole = shades.within(enclosing([shades.box, patch.box]))
    whole.part(patch.box)[:] = patch.cells
    if (before > 0).tobytes() == (patch.cells > 0).tobytes():
        return VisibleSquares(seen, Raster(seen.x, seen.y, whole.part(seen.box)))
    return _cropped(whole)


def _cropped(shades: Raster) -> VisibleSquares:
    seen = Raster(shades.x, shades.y, shades.cells > 0).cropped()
    return VisibleSquares(seen, Raster(seen.x, seen.y, shades.part(seen.box)))


def _nothing(creature: Creature) -> VisibleSquares:
    """For one deep in the shroud. Any other box than its own would tell of the field that it was cut from."""
    return VisibleSquares(Raster.zeros(creature.box), Raster.zeros(creature.box, np.uint32))


def look(
    facts: Facts, rules: RuleSet, creatures: Sequence[Creature], earlier: Sequence[Outdated | None]
) -> list[Look]:
    """What each makes out, judged in one batch."""
    fields = [
        old.look.field if old else field_of(facts, rules, creature)
        for creature, old in zip(creatures, earlier, strict=True)
    ]
    asked = (field.within(old.box) if old else field for field, old in zip(fields, earlier, strict=True))
    views = [
        GroundInView(facts, creature, _worth_judging(facts, rules, creature, some))
        for creature, some in zip(creatures, asked, strict=True)
    ]
    found = []
    for view, field, patch, old in zip(views, fields, _shades(facts, rules, views), earlier, strict=True):
        if facts.shroud and view.creature.has_player:
            patch.cells[facts.shroud.mask.within(patch.box).cells] = 0
        visible = _patched(old.look.squares, patch) if old else _cropped(patch)
        by_cover = view.has_traced_cover or bool(old and old.look.by_cover)
        found.append(Look(visible if visible.seen.cells.size else _nothing(view.creature), field, by_cover))
    return found


def _shades(facts: Facts, rules: RuleSet, views: Sequence[GroundInView]) -> Iterator[Raster]:
    squares = [view.first_squares() for view in views]
    viewers = np.array([view.viewer for view in views]).repeat(list(map(len, squares)))
    situations, index, _, colors = situations_in_the_clear(facts, viewers, np.concatenate(squares))
    light = np.array([rules.level(each.light).value + 1 for each in situations], np.uint32).take(index)
    if not (facts.params.darkness_hides_beyond and facts.lighting.darknesses):
        # P3: only then does the viewer's own light count. It changes at each step, and the reaches need not.
        situations = [each._replace(viewer_light=_DARK) for each in situations]
    # No source shows against full daylight, and a page tells day from night by the light that has no colour.
    is_daylit = np.array([each.light.background >= BRIGHT for each in situations], np.bool_).take(index)
    shades, end = light << 24 | colors * ((light > 1) & ~is_daylit), 0
    judged = each_judged(rules, situations)
    for view, some in zip(views, squares, strict=True):
        runs = slice(end, end := end + len(some))
        if len(some):
            seen = made_out(view, judged, index[runs], view.hindrances())
            yield view.asked._replace(cells=view.spread(shades[runs]) * seen)
        else:
            yield Raster.zeros(view.box, np.uint32)


def near_edges(facts: Facts, rules: RuleSet, creature: Creature, seen: Raster, areas: Raster) -> Raster:
    """The squares of some areas that show as their near edge, though nothing can be seen in them."""
    padded = seen.within(grown(areas.box, 1)).cells
    across = padded[:-2] | padded[1:-1] | padded[2:]
    unseen = areas.cells & ~padded[1:-1, 1:-1] & (across[:, :-2] | across[:, 1:-1] | across[:, 2:])
    if unseen.any():
        unseen &= _worth_judging(
            facts, rules, creature, field_of(facts, rules, creature).within(areas.box)
        ).cells
    if not (asked := areas._replace(cells=unseen).cropped()).cells.size:
        return asked
    view = GroundInView(facts, creature, asked)
    squares = view.first_squares()
    situations, index, _, _ = situations_in_the_clear(facts, np.full(len(squares), view.viewer), squares)
    bare = [each._replace(light=each.light._replace(darkness=0)) for each in situations]
    hindrances = (each for each in view.hindrances() if each.at_worst.field != "veils")
    return asked._replace(cells=made_out(view, each_judged(rules, bare), index, hindrances))
