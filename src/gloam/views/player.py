"""A player's view: only what the character perceives or remembers.

Two games that differ only in what the character cannot perceive give equal views. So a view holds no
ids, no size of the map and no name of a floor, and its lists run by square.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from gloam.geometry.raster import Raster
from gloam.play.effects.listing import effects_known
from gloam.play.effects.preview import spell_card
from gloam.play.item_lookup import Choice, choices_of
from gloam.play.item_memory import items_seen
from gloam.play.item_places import GRIP
from gloam.play.lying_items import lies_at
from gloam.play.stealth.believed import own_result, thinks_it_hides
from gloam.play.time.fuel import left_s
from gloam.play.transaction import Transaction
from gloam.scene import Creature, Item, square_name
from gloam.scene.durations import ROUND_S
from gloam.views.creatures import KeptMarkers, creatures_known, tell_height
from gloam.views.features import features_found, time_of_day
from gloam.views.fight import known_fight, own_turn
from gloam.views.ground_chunks import RememberedChunks
from gloam.views.lights import sources_seen
from gloam.views.memo import Memo
from gloam.views.surroundings import (
    areas_seen,
    ashes_seen,
    fires_seen,
    items_on_floor,
    outdoors_seen,
    sight_of,
)
from gloam.views.terms import terms_of
from gloam.views.types.player import CarriedItem, ItemState, NearItem, OwnCreature, PlayerView, Weather, You
from gloam.views.wire import Encoder, Json


def item_state(txn: Transaction, item: Item) -> ItemState:
    beam, row = txn.rules.open_beam(item), txn.rules.light_row(item)
    if not beam:
        return {"name": item.title, "light": False, "grip": item.kind == GRIP}
    return {
        "name": item.title,
        "light": True,
        "lit": item.lit,
        "left_s": left_s(txn, item),
        "burn_s": txn.rules.burn_s(item),
        "color": beam.color,
        "flame": txn.rules.flame(item) != "none",
        "portable": row.portable,
        "refills": row.refills,
        "hooded": None if row.hood is None else item.hooded,
        "cone": bool(beam.cone_degrees),
    }


def _near_item(txn: Transaction, choice: Choice) -> NearItem:
    item = choice.kept.item
    row = txn.rules.light_row(item)
    return {
        "name": item.kind,
        "light": txn.rules.is_light(item),
        "lit": item.lit,
        "spent": left_s(txn, item) == 0,
        "square": square_name(lies_at(item)),
        "portable": row.portable,
        "refills": row.refills,
        "hooded": None if row.hood is None else item.hooded,
        "number": choice.number,
        "ref": choice.ref,
    }


def _carried_item(txn: Transaction, choice: Choice) -> CarriedItem:
    return {**item_state(txn, choice.kept.item), "number": choice.number, "ref": choice.ref}


def _you(txn: Transaction, creature: Creature) -> You:
    choices = choices_of(txn, creature, near=True)
    you: You = {
        "name": creature.name,
        "at": None if creature.offstage else creature.at,
        "size": creature.size,
        "speed": creature.present_speed,
        "picture": creature.picture,
        "senses": list(creature.senses),
        "conditions": list(creature.conditions),
        "stealth_result": None if txn.rules.hiding.secret else own_result(txn, creature),
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "turn": own_turn(txn, creature),
        "holds": [_carried_item(txn, choice) for choice in choices if choice.pocket == "held"],
        "stowed": [_carried_item(txn, choice) for choice in choices if choice.pocket == "stowed"],
        "near": [_near_item(txn, choice) for choice in choices if choice.pocket == "near"],
        "spells": [spell_card(name, txn.rules.tables.spells[name]) for name in sorted(set(creature.spells))],
        "effects": effects_known(txn, creature),
    }
    tell_height(txn, creature, creature, you)
    if you["stealth_result"] is None and thinks_it_hides(txn, creature):
        you["hiding"] = True
    if creature.fly_speed:
        you["fly_speed"] = creature.fly_speed
    return you


def _own_creature(txn: Transaction, creature: Creature, me: Creature) -> OwnCreature:
    turn = own_turn(txn, creature)
    is_here = creature.floor == me.floor and not me.offstage
    return {
        "name": creature.name,
        "where": "offstage" if creature.offstage else "here" if is_here else "elsewhere",
        "to_act": bool(turn and turn["current"] and not turn["done"]),
        "conditions": list(creature.conditions),
    }


def _weather(kind: str, outdoors: Raster) -> Weather:
    return {"kind": kind, "outdoors": outdoors}


def _bearers_in_sight(txn: Transaction, viewers: Sequence[Creature]) -> set[int]:
    """The ids of the viewers, and of all those with a light that any of them sees."""
    now, sources = txn.now, txn.snapshots[viewers[0].floor].facts.lighting.carried.sources
    bearers = {source.bearer.id for source in sources if source.bearer}
    seen = {id for id in bearers if any(now.state(viewer.id, id) == "seen" for viewer in viewers)}
    return seen | {viewer.id for viewer in viewers}


class _Reusable:
    """What one screen's last view leaves for its next."""

    def __init__(self) -> None:
        self.memo, self.markers = Memo(), KeptMarkers()


class PlayerViews:
    """Builds the views of one game's players, and keeps what the next ones can reuse."""

    def __init__(self) -> None:
        self._chunks: defaultdict[tuple[str, ...], RememberedChunks] = defaultdict(
            partial(RememberedChunks, {})
        )
        """By the memories that they pool."""
        self._reusable: defaultdict[int | str, _Reusable] = defaultdict(_Reusable)
        """By the id of a player's creature, or the name of the party's floor."""
        self._encoders: dict[tuple[str | None, bool], Encoder] = {}

    def player(self, txn: Transaction, creature: Creature) -> PlayerView:
        return self._build(txn, [] if creature.offstage else txn.now.seat_on_floor(creature), creature)

    def party(self, txn: Transaction, floor: str) -> PlayerView:
        """What the party's creatures on one floor know between them."""
        return self._build(txn, txn.party_on(floor), None)

    def tv(self, txn: Transaction, floor: str) -> PlayerView:
        """The party's view, with those of the party marked who take themselves to be hiding."""
        view = self.party(txn, floor)
        hiding = {each.at for each in txn.party_on(floor) if own_result(txn, each) is not None}
        view["creatures"] = [
            marker | {"hiding": True} if marker["side"] == "ally" and marker["at"] in hiding else marker
            for marker in view["creatures"]
        ]
        return view

    def to_json(self, view: PlayerView, *, packed: bool = False) -> Json:
        if (key := (view["seat"], packed)) not in self._encoders:
            self._encoders[key] = Encoder(PlayerView, packed=packed)
        return self._encoders[key].whole(view)

    def _build(self, txn: Transaction, viewers: Sequence[Creature], me: Creature | None) -> PlayerView:
        seat = txn.now.seat_of(me) if me else []
        view: PlayerView = {
            "seat": seat[0].name if seat else None,
            "you": _you(txn, me) if me else None,
            "version": 1,
            "clock_s": txn.world.clock_s,
            "round": txn.world.clock_s // ROUND_S + 1,
            "rules": txn.rules.name,
            "die": txn.rules.hiding.die,
            "frozen": txn.world.setting.frozen,
            "fight": known_fight(txn, [me, *seat] if me else viewers),
            "sight": None,
            "ground": [],
            "creatures": [],
            "areas": [],
            "items": [],
            "features": features_found(txn, viewers),
            "sources": [],
            "fires": [],
            "ashes": [],
            "weather": None,
        }
        if terms := terms_of(txn.rules):
            view["terms"] = terms
        if time := time_of_day(txn):
            view["time_of_day"] = time
        if me and len(seat) > 1:
            view["yours"] = [_own_creature(txn, each, me) for each in seat]
        if not viewers:
            return view
        snapshot = txn.snapshots[viewers[0].floor]
        screen = me.id if me else viewers[0].floor
        kept = self._reusable[screen] if viewers[0].has_player else _Reusable()
        grounds, memo = snapshot.look(viewers), kept.memo
        view["sight"], seen = sight_of(memo, grounds)
        memories = [txn.memory(me)] if me else [txn.world.memory(viewer) for viewer in viewers]
        view["ground"] = self._chunks[tuple(each.group for each in memories)].of(memories, grounds)
        view["creatures"] = creatures_known(txn, viewers, me, kept.markers, view["ground"])
        view["areas"] = areas_seen(memo, snapshot, grounds, seen)
        items = items_seen(snapshot, seen, grounds)
        view["items"] = items_on_floor(txn, items)
        view["sources"] = sources_seen(snapshot, seen, items, _bearers_in_sight(txn, viewers))
        view["fires"] = fires_seen(memo, snapshot, seen)
        view["ashes"] = ashes_seen(memo, txn, viewers[0].floor, seen)
        if (picture := snapshot.scene.floor.picture) and picture.baked:
            view["baked"] = True
        if outdoors := outdoors_seen(memo, snapshot, seen):
            view["outdoors"] = outdoors
            if weather := snapshot.scene.floor.weather:
                view["weather"] = memo("weather", _weather, weather, outdoors)
        memo.sweep()
        return view
