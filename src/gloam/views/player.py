"""A player's view: only what the character perceives or remembers.

Two games that differ only in what the character cannot perceive give equal views. So a view holds no
ids, no size of the map and no name of a floor, and its lists run by square.
"""

from collections.abc import Sequence

from gloam.play.item_lookup import choices_of
from gloam.play.item_memory import lies_at
from gloam.play.play import Play
from gloam.play.stealth.believed import own_result
from gloam.play.time.fuel import GRIP, left_s
from gloam.scene import Creature, Item, square_name
from gloam.scene.durations import ROUND_S
from gloam.views.creatures import creatures_known
from gloam.views.remembered import ChunkCache
from gloam.views.surroundings import Json, areas_seen, sight_of, sky_seen, things_seen

_LISTS = {"held": "holds", "stowed": "stowed", "near": "near"}


def item_view(play: Play, item: Item) -> Json:
    """An item as its bearer, or the GM, knows it."""
    rules = play.rules
    beam, row = rules.beam(item), rules.light_row(item)
    if not beam:
        return {"name": item.title, "light": False, "grip": item.kind == GRIP}
    return {
        "name": item.title,
        "light": True,
        "lit": item.lit,
        "left_s": left_s(play, item),
        "burn_s": rules.burn_s(item),
        "color": beam.color,
        "flame": rules.flame(item) != "none",
        "portable": row.portable,
        "refills": row.refills,
        "hooded": item.hooded if row.hood else None,
        "cone": bool(beam.cone_degrees),
    }


def _near_view(play: Play, item: Item) -> Json:
    """An item on the floor as a player knows it: by its kind, and not by its name or its fuel."""
    row = play.rules.light_row(item)
    return {
        "name": item.kind,
        "light": play.rules.is_light(item),
        "lit": item.lit,
        "spent": left_s(play, item) == 0,
        "square": square_name(lies_at(item)),
        "portable": row.portable,
        "refills": row.refills,
        "hooded": item.hooded if row.hood else None,
    }


def gear_view(play: Play, creature: Creature, *, for_gm: bool = False) -> Json:
    """What a creature carries, and what a player's has within reach. A command takes any one's `ref`."""
    gear: Json = {"holds": [], "stowed": []} | ({} if for_gm else {"near": []})
    for choice in choices_of(play, creature, near=not for_gm):
        item = choice.kept.item
        view = _near_view(play, item) if choice.pocket == "near" else item_view(play, item)
        ref = item.id if for_gm else choice.ref
        gear[_LISTS[choice.pocket]].append(view | {"number": choice.number, "ref": ref})
    return gear


def _you(play: Play, creature: Creature) -> Json:
    return {
        "name": creature.name,
        "at": None if creature.offstage else list(creature.at),
        "size": creature.size,
        "speed": creature.speed,
        "picture": creature.picture,
        "senses": [sense._asdict() for sense in creature.senses],
        "conditions": list(creature.conditions),
        "stealth_result": own_result(play, creature),
        **gear_view(play, creature),
    }


def _surroundings(play: Play, viewers: Sequence[Creature], chunk_cache: ChunkCache, *, rulings: bool) -> Json:
    view: Json = {"version": 1, "clock_s": play.world.clock_s, "round": play.world.clock_s // ROUND_S + 1}
    view |= {"rules": play.rules.name, "die": play.rules.hiding.die, "frozen": play.world.setting.frozen}
    if not viewers:
        return (
            view
            | {"sight": None, "weather": None}
            | {key: [] for key in ("ground", "creatures", "areas", "items", "fires", "ashes")}
        )
    stage = play.stages[viewers[0].floor]
    visible_grounds = stage.look(viewers)
    sight, seen = sight_of(visible_grounds)
    return view | {
        "sight": sight,
        "ground": chunk_cache.chunks(play.world, stage, visible_grounds),
        "creatures": creatures_known(play, viewers, rulings=rulings),
        "areas": areas_seen(stage, visible_grounds, seen),
        **things_seen(play, stage, seen),
        **sky_seen(stage, seen),
    }


def player_view(play: Play, creature: Creature, chunk_cache: ChunkCache) -> Json:
    viewers = [] if creature.offstage else [creature]
    return {"seat": creature.name, "you": _you(play, creature)} | _surroundings(
        play, viewers, chunk_cache, rulings=True
    )


def party_view(play: Play, floor: str, chunk_cache: ChunkCache) -> Json:
    """What the party's creatures on one floor know between them, for a screen that they all can see."""
    viewers = [creature for creature in play.party if creature.floor == floor and not creature.offstage]
    return {"seat": None, "you": None} | _surroundings(play, viewers, chunk_cache, rulings=False)
