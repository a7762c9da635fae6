"""A scene file's wall, light and area tables, as the scene's own data."""

from dataclasses import replace

from gloam.errors import InputError
from gloam.formats.scenefile.tables import AreaTable, ItemTable, LightTable, WallTable
from gloam.formats.shared.clipping import without_repeats
from gloam.scene import BARRIER_KINDS, Area, Barrier, Item
from gloam.scene.squares import centre_of

ITEM_FIELDS = {"cone": "cone_degrees", "facing": "facing_degrees", "burns": "burn_s", "used": "used_s"}
"""Keys of the file whose fields carry their unit."""
_FLAMMABLE_BURN_S = 60


def barrier_of(table: WallTable, drawn: Barrier | None = None) -> Barrier:
    """A new barrier, or the one already `drawn` on the map with the table's changes."""
    changes = table.stated(but=("points", "at", "floor"))
    barrier = replace(drawn or Barrier(without_repeats(table.points or ())), **changes)
    kind = BARRIER_KINDS[barrier.kind]
    if len(barrier.points) < 2:
        raise InputError("A wall needs two different points, as in points = [[3, 1], [3, 2.5]].")
    if barrier.open and not kind.opens:
        raise InputError(f'A {barrier.kind} cannot be open. Give it a kind such as "door".')
    if barrier.locked and not kind.lockable:
        raise InputError(f'A {barrier.kind} cannot be locked. Give it a kind such as "door".')
    if barrier.open and barrier.locked:
        raise InputError(f"A {barrier.kind} cannot be both open and locked.")
    return barrier


def item_of(table: ItemTable, *, lit: bool = True) -> Item:
    stated = {ITEM_FIELDS.get(key, key): value for key, value in table.stated(but=("at", "floor")).items()}
    item = Item(**{"lit": lit, **stated})
    if table.kind is None:
        if item.bright is None and item.dim is None:
            raise InputError('Give it a kind, such as "torch", or radii, such as bright = 4 and dim = 8.')
        item = replace(item, bright=item.bright or 0, dim=item.bright if item.dim is None else item.dim)
    if item.bright is not None and item.dim is not None and item.dim < item.bright:
        raise InputError(
            f"Both radii count from the light, so dim ({item.dim:g}) cannot be less than bright "
            f"({item.bright:g}). For that much dim light beyond the bright, write {item.bright + item.dim:g}."
        )
    if item.burn_s == 0:
        raise InputError("A light cannot burn for no time. For one that is out, write lit = false.")
    return item


def light_of(table: LightTable) -> Item:
    if (table.at is None) == (table.point is None):
        raise InputError('Say where it is in one way: at = "C3", or point = [2.3, 2.9].')
    return replace(item_of(table), point=centre_of(table.at.square) if table.at else table.point)


def area_of(table: AreaTable) -> Area:
    around = [centre for centre in (table.at, table.follows) if centre]
    shapes = [bool(table.squares), bool(table.polygon), table.radius is not None]
    if sum(shapes) != 1 or len(around) != shapes[2]:
        raise InputError(
            'Give it one shape: squares = "I2:J4", a polygon, or a radius with either at or follows.'
        )
    area = Area(
        boxes=tuple(region.box for region in table.squares),
        at=table.at.square if table.at else None,
        expires_s=table.expires,
        burn_s=table.burns,
        **table.stated(but=("squares", "at", "floor", "expires", "flammable", "burns")),
    )
    if area.kind in ("indoors", "outdoors"):
        area = replace(area, kind=None, roof="indoors" if area.kind == "indoors" else "outdoors")
    if table.burns == 0 or (table.burns and table.flammable is False):
        raise InputError("An area that burns is flammable, and burns for more than no time.")
    if table.flammable or area.kind == "flammable":
        kind = None if area.kind == "flammable" else area.kind
        area = replace(area, kind=kind, burn_s=table.burns or _FLAMMABLE_BURN_S)
    effects = area.kind, area.ambient, area.light, area.shadows, area.roof, area.burn_s
    if all(effect is None for effect in effects):
        raise InputError('Give it a kind, such as "fog", or set its ambient, shadows or burns.')
    return area
