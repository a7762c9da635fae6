"""A player's view: only what the character perceives or remembers.

Two games that differ only in what the character cannot perceive give equal views. So a view holds no
ids, no size of the map and no name of a floor, and its lists run by square.
"""

from collections.abc import Sequence

from gloam.play.item_lookup import choices_of
from gloam.play.item_memory import lies_at
from gloam.play.stealth.believed import own_result
from gloam.play.time.fuel import GRIP, left_s
from gloam.play.transaction import Transaction
from gloam.scene import Creature, Item, square_name
from gloam.scene.durations import ROUND_S
from gloam.views.creatures import creatures_known
from gloam.views.remembered import ChunkCache
from gloam.views.surroundings import Json, areas_seen, sight_of, sky_seen, things_seen

_LISTS = {"held": "holds", "stowed": "stowed", "near": "near"}


def item_view(txn: Transaction, item: Item) -> Json:
    """An item as its bearer, or the GM, knows it."""
    rules = txn.rules
    beam, row = rules.beam(item), rules.light_row(item)
    if not beam:
        return {"name": item.title, "light": False, "grip": item.kind == GRIP}
    return {
        "name": item.title,
        "light": True,
        "lit": item.lit,
        "left_s": left_s(txn, item),
        "burn_s": rules.burn_s(item),
        "color": beam.color,
        "flame": rules.flame(item) != "none",
        "portable": row.portable,
        "refills": row.refills,
        "hooded": item.hooded if row.hood else None,
        "cone": bool(beam.cone_degrees),
    }


def _near_view(txn: Transaction, item: Item) -> Json:
    """An item on the floor as a player knows it: by its kind, and not by its name or its fuel."""
    row = txn.rules.light_row(item)
    return {
        "name": item.kind,
        "light": txn.rules.is_light(item),
        "lit": item.lit,
        "spent": left_s(txn, item) == 0,
        "square": square_name(lies_at(item)),
        "portable": row.portable,
        "refills": row.refills,
        "hooded": item.hooded if row.hood else None,
    }


def gear_view(txn: Transaction, creature: Creature, *, for_gm: bool = False) -> Json:
    """What a creature carries, and what a player's has within reach. A command takes any one's `ref`."""
    gear: Json = {"holds": [], "stowed": []} | ({} if for_gm else {"near": []})
    for choice in choices_of(txn, creature, near=not for_gm):
        item = choice.kept.item
        view = _near_view(txn, item) if choice.pocket == "near" else item_view(txn, item)
        ref = item.id if for_gm else choice.ref
        gear[_LISTS[choice.pocket]].append(view | {"number": choice.number, "ref": ref})
    return gear


def _you(txn: Transaction, creature: Creature) -> Json:
    return {
        "name": creature.name,
        "at": None if creature.offstage else list(creature.at),
        "size": creature.size,
        "speed": creature.speed,
        "picture": creature.picture,
        "senses": [sense._asdict() for sense in creature.senses],
        "conditions": list(creature.conditions),
        "stealth_result": own_result(txn, creature),
        **gear_view(txn, creature),
    }


def _surroundings(
    txn: Transaction, viewers: Sequence[Creature], chunk_cache: ChunkCache, *, rulings: bool
) -> Json:
    view: Json = {"version": 1, "clock_s": txn.world.clock_s, "round": txn.world.clock_s // ROUND_S + 1}
    view |= {"rules": txn.rules.name, "die": txn.rules.hiding.die, "frozen": txn.world.setting.frozen}
    if not viewers:
        return (
            view
            | {"sight": None, "weather": None}
            | {key: [] for key in ("ground", "creatures", "areas", "items", "fires", "ashes")}
        )
    stage = txn.stages[viewers[0].floor]
    grounds = stage.look(viewers)
    sight, seen = sight_of(grounds)
    return view | {
        "sight": sight,
        "ground": chunk_cache.chunks(txn.world, stage, grounds),
        "creatures": creatures_known(txn, viewers, rulings=rulings),
        "areas": areas_seen(stage, grounds, seen),
        **things_seen(txn, stage, seen),
        **sky_seen(stage, seen),
    }


def player_view(txn: Transaction, creature: Creature, chunk_cache: ChunkCache) -> Json:
    viewers = [] if creature.offstage else [creature]
    return {"seat": creature.name, "you": _you(txn, creature)} | _surroundings(
        txn, viewers, chunk_cache, rulings=True
    )


def party_view(txn: Transaction, floor: str, chunk_cache: ChunkCache) -> Json:
    """What the party's creatures on one floor know between them, for a screen that they all can see."""
    viewers = [creature for creature in txn.party if creature.floor == floor and not creature.offstage]
    return {"seat": None, "you": None} | _surroundings(txn, viewers, chunk_cache, rulings=False)
