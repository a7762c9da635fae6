"""The one object that users hold. The longer work is done in the modules that its methods call."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gloam.bestiary import Kind, search
from gloam.check.faults import Fault
from gloam.errors import FileError, GloamError, InputError, RefusedError
from gloam.formats import read_setup
from gloam.formats.gamefile import GameFile
from gloam.formats.gamefile.errors import FileNotice
from gloam.formats.notes import still_true
from gloam.game import door_reach, history, pair_rulings, travel
from gloam.game.editor import creatures, painting, regrid, rooms, things
from gloam.game.editor.walls.drawing import WallChanges
from gloam.game.info import FloorInfo, floor_info
from gloam.game.square_light import SquareLight, square_light
from gloam.garbage import no_garbage_collection
from gloam.knowledge.awareness import State
from gloam.knowledge.chunks import CHUNK
from gloam.play.actions.attack import usual_attack
from gloam.play.actions.cast import preview_cast
from gloam.play.actions.command import Command
from gloam.play.actions.edit import FloorsCommand, edit
from gloam.play.caches import Caches
from gloam.play.effects.giving import without_effects
from gloam.play.effects.listing import EffectJson, effects_known
from gloam.play.effects.preview import SpellPreview
from gloam.play.events import Event
from gloam.play.item_lookup import choices_of
from gloam.play.lookup import (
    SquareName,
    actor_named,
    creature_named,
    floor_named,
    group_named,
    on_the_map,
    place_named,
    square_near,
)
from gloam.play.parsing import Action, parse
from gloam.play.perform import vocabulary
from gloam.play.player_examining import player_inspection
from gloam.play.routes import plan_file
from gloam.play.snapshot import Snapshot
from gloam.play.time.burning_out import burning
from gloam.play.transaction import Transaction, transaction
from gloam.rules.answers import Attack
from gloam.rules.ruleset import RuleSet
from gloam.rulings.examining import Inspection, inspect, light_map
from gloam.rulings.light_reasons import unreached
from gloam.rulings.ruling import Ruling
from gloam.scene import Barrier, Box, Creature, Item, Point, Scene, Setup, Square
from gloam.scene.floor import digest_of
from gloam.scene.pictures import check_picture
from gloam.scene.squares import FEET_A_SQUARE
from gloam.tactics import measuring
from gloam.tactics.believed import believe
from gloam.tactics.board import Board, check_reach
from gloam.tactics.dark_corners import DarkCorners, dark_corners
from gloam.tactics.hide_spots import HideSpots, hide_spots
from gloam.tactics.measuring import Stop
from gloam.tactics.side_view import side_view
from gloam.tactics.sneaking import SneakPath, sneak_path
from gloam.tactics.what_if import WhatIf, what_if
from gloam.text import counted
from gloam.tracing.proposal import Proposal
from gloam.views.fight import gm_fight
from gloam.views.gm import FloorViews
from gloam.views.player import PlayerViews
from gloam.views.types.fight import GmFight
from gloam.views.types.gm import FloorView
from gloam.views.types.measuring import Measurement, Template
from gloam.views.types.player import PlayerView
from gloam.views.types.side_view import SideView
from gloam.views.types.table import History

if TYPE_CHECKING:
    from gloam.render.layers import MapLayers

_FLOOR_VIEWS_KEPT = 3


def _snapshot(txn: Transaction, floor: str | None) -> Snapshot:
    return txn.snapshots[floor_named(txn, floor).name]


def _one_or_all(txn: Transaction, floor: str | None) -> list[str]:
    return list(txn.floors) if floor is None else [floor_named(txn, floor).name]


class Game:
    """A scene or a saved game. Threads may share it.

    A method that is given a `seat` acts as that creature's player, and uses and tells only what that player
    may know. With no seat, it is the GM's. With no `floor`, the one that the players are on is meant.
    """

    wall_clock: Callable[[], float] = staticmethod(time.time)
    """What lights that burn in real time go by."""

    def __init__(
        self,
        caches: Caches,
        file: GameFile,
        pictures: Mapping[str, bytes] | None = None,
        *,
        original: "Game | None" = None,
    ) -> None:
        """Use `gloam.load` or `gloam.new`. A picture is sought in `pictures`, `file` and then `original`."""
        self._caches, self._file = caches, file
        self._pictures, self._original = dict(pictures or {}), original
        self._lock = threading.RLock()
        self._player_views = PlayerViews()
        self._floor_views = lru_cache(_FLOOR_VIEWS_KEPT)(lambda floor: FloorViews())
        self._revision, self._is_held = 0, False
        self._txn: Transaction | None = None

    # Reading and writing under the lock, in step with the file

    def _catch_up(self) -> None:
        if self._file.catch_up(self._caches.adopt):
            self._revision += 1

    @contextmanager
    def held(self) -> Iterator[None]:
        """Within this, other threads wait and the file is checked only once, so many answers agree."""
        with self._lock, no_garbage_collection():
            if not ((was_held := self._is_held) or self._txn):
                self._catch_up()
            self._is_held = True
            try:
                yield
            finally:
                self._is_held = was_held

    @contextmanager
    def _transaction(self, seat: str | None, floor: str | None, *, keep: bool) -> Iterator[Transaction]:
        with transaction(self._caches, keep=keep) as txn:
            txn.seat = creature_named(txn, seat) if seat else None
            txn.shown_floor = floor_named(txn, floor).name if floor and not seat else None
            self._txn = txn
            try:
                yield txn
            finally:
                self._txn = None

    @contextmanager
    def reading(self, seat: str | None = None, floor: str | None = None) -> Iterator[Transaction]:
        """The game held still and up to date, with names looked up as `seat` knows them, or on `floor`.

        Whatever is changed within is put back afterwards. This is for `Game`'s own methods and for tests.
        """
        with self.held():
            if self._txn:
                yield self._txn
            else:
                with self._transaction(seat, floor, keep=False) as txn:
                    yield txn

    @contextmanager
    def _writing(
        self, seat: str | None = None, floor: str | None = None, *, new_revision: bool = True
    ) -> Iterator[Transaction]:
        """One write to the file as it now stands. A change is kept in memory only once it is saved."""
        with self._lock, no_garbage_collection():
            caught_up = False
            while not caught_up:
                self._catch_up()
                with self._transaction(seat, floor, keep=True) as txn, self._file.writing() as caught_up:
                    if caught_up:
                        yield txn
            if new_revision:
                self._revision += 1

    # What the game holds

    @property
    def title(self) -> str:
        return self._caches.world.setting.title

    @property
    def seed(self) -> int:
        """What its dice come from. It is the GM's to know."""
        return self._caches.world.setting.seed

    @property
    def rules(self) -> RuleSet:
        with self.reading() as txn:
            return txn.rules

    @property
    def floors(self) -> list[str]:
        with self.reading() as txn:
            return list(txn.floors)

    @property
    def party(self) -> list[Creature]:
        """The players' creatures whose knowledge the TV shows."""
        with self.reading() as txn:
            return txn.party

    @property
    def party_floors(self) -> list[str]:
        """The floors on which one of the party stands, the usual one first."""
        with self.reading() as txn:
            floors = {creature.floor for creature in txn.party if not creature.offstage}
            usual = floor_named(txn, None).name
        return sorted(floors, key=lambda floor: (floor != usual, floor))

    def floor_or_usual(self, floor: str | None) -> str:
        """This floor, or the one that the players are on if it is not there, as after an undo."""
        with self.reading() as txn:
            return floor_named(txn, floor if floor in txn.floors else None).name

    @property
    def creatures(self) -> tuple[Creature, ...]:
        with self.reading() as txn:
            return txn.creatures

    def creature(self, name: str, *, effects: bool = True) -> Creature:
        """With `effects` false, it is as it will be once its spells and timed conditions have run out."""
        with self.reading() as txn:
            creature = creature_named(txn, name)
            return creature if effects else without_effects(txn, creature)

    def effects(self, *, seat: str | None = None) -> list[EffectJson]:
        """The spells, timed conditions, tags and areas in force, as far as the seat knows of them."""
        with self.reading(seat) as txn:
            return effects_known(txn, txn.seat)

    def creatures_of(self, seat: str) -> list[Creature]:
        """All that this creature's player commands: the seat's own creature, and then its companions."""
        with self.reading() as txn:
            return list(txn.now.seat_of(creature_named(txn, seat)))

    @property
    def clock_s(self) -> int:
        with self.reading() as txn:
            return txn.world.clock_s

    @property
    def fight(self) -> GmFight | None:
        """The fight that is on, with its `round`, its `order` and whose turn is `current`."""
        with self.reading() as txn:
            return gm_fight(txn)

    def scene(self, floor: str | None = None) -> Scene:
        """One floor as it now stands."""
        with self.reading() as txn:
            return _snapshot(txn, floor).scene

    @property
    def notes(self) -> list[str]:
        """What the import said, and any sky or weather that reaches no square."""
        with self.reading() as txn:
            floors = [snapshot.facts for snapshot in txn.snapshots.values()]
            unlit = (note for facts in floors for note in unreached(facts, among_others=len(floors) > 1))
            return [*self.import_notes, *unlit]

    @property
    def import_notes(self) -> list[str]:
        """What the import said, as far as it still holds."""
        with self.reading() as txn:
            has_walls = all(txn.world.barriers[floor] for floor in txn.floors)
            return still_true(txn.world.setting.notes, txn.floors.values(), has_walls=has_walls)

    def info(self, floor: str | None = None) -> FloorInfo:
        """A floor's size, and how many of each thing it has. `walls` counts segments."""
        with self.reading() as txn:
            return floor_info(txn, _snapshot(txn, floor), self.notes)

    def picture(self, digest: str) -> bytes:
        """The bytes of a map's or a token's picture."""
        with self.reading():
            data = self._pictures.get(digest) or self._file.picture(digest)
        if data is None and self._original:
            return self._original.picture(digest)
        if data is None:
            raise FileError(f"This game holds no picture {digest!r:.40}.")
        return data

    def __repr__(self) -> str:
        return f"<Game {self.title!r} under {self.rules.name}, with {len(self.creatures)} creatures>"

    # Rulings

    def can_see(self, viewer: str, target: str) -> bool:
        with self.reading() as txn:
            return txn.now.state(actor_named(txn, viewer).id, actor_named(txn, target).id) == "seen"

    def see(
        self,
        viewer: str,
        target: SquareName,
        *,
        attack: str = "ranged",
        origin: SquareName | None = None,
        seat: str | None = None,
    ) -> Ruling:
        """The ruling on one pair."""
        with self.reading(seat) as txn:
            return pair_rulings.pair_named(txn, viewer, target, attack, origin).ruling(txn)

    def see_all(
        self,
        viewer: str | None = None,
        *,
        attack: str = "ranged",
        origin: SquareName | None = None,
        seat: str | None = None,
    ) -> list[Ruling]:
        """A ruling on every pair that shares a floor, or on all that one viewer could look at."""
        with self.reading(seat) as txn:
            return pair_rulings.see_all(txn, viewer or seat, attack, origin)

    def see_both_ways(self, viewer: str, *, attack: str | None = None) -> list[tuple[Ruling, State]]:
        """The ruling on each other creature, with the viewer's state to it. By default, on `usual_attack`."""
        with self.reading() as txn:
            one, others, found = actor_named(txn, viewer), {c.name: c for c in txn.creatures}, []
            for ruling in self.see_all(viewer, attack=attack or "ranged"):
                other = others[ruling.target]
                if not attack and (usual := usual_attack(txn, one, other)) != "ranged":
                    ruling = self.see(viewer, other.name, attack=usual)
                found.append((ruling, txn.now.state(other.id, one.id)))
            return found

    def usual_attack(self, attacker: str, target: SquareName, *, seat: str | None = None) -> Attack:
        """The kind of attack that the `attack` action makes when it is told none."""
        with self.reading(seat) as txn:
            return usual_attack(txn, *pair_rulings.pair_named(txn, attacker, target, "ranged", None)[:2])

    def corner_lines(
        self, viewer: str, target: SquareName, *, attack: str = "ranged", origin: SquareName | None = None
    ) -> list[pair_rulings.CornerLine]:
        """The four lines that decided a ruling's cover: where each starts and ends, and if it is blocked."""
        with self.reading() as txn:
            return pair_rulings.pair_named(txn, viewer, target, attack, origin).corner_lines(txn)

    def side_view(self, viewer: str, target: SquareName, *, seat: str | None = None) -> SideView | None:
        """The line between two creatures from the side, as far as the seat knows. None if it is all flat."""
        with self.reading(seat) as txn:
            return side_view(txn, *pair_rulings.pair_named(txn, viewer, target, "ranged", None)[:2])

    def watchers(self, name: str, *, floor: str | None = None) -> list[Creature]:
        """The enemies who see a creature, or any of a side."""
        with self.reading() as txn:
            group = group_named(txn, name, floor)
            return [
                other
                for other in txn.creatures
                if any(other.is_enemy_of(c) and txn.now.state(other.id, c.id) == "seen" for c in group)
            ]

    def light(self, square: SquareName) -> SquareLight:
        """One square's light, and why."""
        with self.reading() as txn:
            floor, at = place_named(txn, square)
            return square_light(txn.snapshots[floor].facts, txn.rules, at)

    def light_map(self, floor: str | None = None) -> NDArray[np.uint8]:
        """Each square's light from 0 to 100 as the rules read it, indexed [x, y]."""
        with self.reading() as txn:
            return light_map(_snapshot(txn, floor).facts, txn.rules)[0]

    def examine(
        self, viewer: str, square: SquareName, *, waive: bool = False, seat: str | None = None
    ) -> Inspection:
        """The penalty to a skill check on what is in a square (E7)."""
        with self.reading(seat) as txn:
            one = actor_named(txn, viewer)
            snapshot, at = txn.snapshots[one.floor], square_near(txn, square, one)
            if not seat:
                return inspect(snapshot.facts, txn.rules, one, at, waive=waive)
            if waive:
                raise RefusedError("Only the GM can waive the shadow.")
            (believed,) = self._board(txn).txn.snapshots.values()
            return player_inspection(snapshot, believed, one, at)

    # Playing

    def _record(self, txn: Transaction, command: Command | None) -> list[Event]:
        return history.record(txn, self._file, self.wall_clock, command)

    def do(self, action: Action, *, seat: str | None = None, floor: str | None = None) -> list[Event]:
        """Carry out one action, given as text, JSON or a command. Return the events that the seat is told.

        It is refused whole or done whole, and in a game file it is on disk before this returns. For the GM,
        `floor` is the one that a square means when it names none.
        """
        with self._writing(seat, floor) as txn:
            return self._record(txn, parse(action, lambda: vocabulary(txn), txn.rules.tables.actions))

    def tick(self) -> list[Event]:
        """Let real-time lights gutter or go out if it is time, without waiting for the next action."""
        with self._lock:
            with self.reading() as txn:
                waits = [wait_s for wait_s, _ in burning(txn, "real")]
            if not waits:
                return []
            with self._writing(new_revision=False) as txn:
                if history.real_seconds(txn, self._file, self.wall_clock, burn=False) < min(waits):
                    return []
            with self._writing() as txn:
                return self._record(txn, None)

    def undo(self, *, to: str | None = None) -> list[Event]:
        """Take back the last action, or all since a mark."""
        with self._writing() as txn:
            steps = history.steps_since(txn, self._file, to) if to else 1
            return history.wind(txn, self._file, self.wall_clock, steps, backwards=True)

    def redo(self) -> list[Event]:
        """Do again the last action that was undone, with the same dice."""
        with self._writing() as txn:
            return history.wind(txn, self._file, self.wall_clock, 1, backwards=False)

    @property
    def history(self) -> History:
        """What `undo` and `redo` would each affect, and the marks that undo can go back to."""
        with self.reading() as txn:
            file, last = self._file, txn.world.count(history.COMMANDS)
            return {"undo": file.summary(last), "redo": file.summary(last + 1), "marks": [*file.marks(last)]}

    def log(self, *, seat: str | None = None, last: int | None = None) -> list[Event]:
        """The story so far as the seat was told it, or its `last` few events."""
        with self.reading(seat) as txn:
            seat_id = history.log_of(txn)
            count = txn.world.count("seq", seat_id)
            return self._file.events(seat_id, 0 if last is None else count - last, count)

    # Looking ahead

    def suppose(self, *actions: Action) -> "Game":
        """A copy in memory, with these actions done. This game is unchanged."""
        with self.reading() as txn:
            copy = Game(txn.caches.fork(), GameFile(), original=self)
        copy._lock = self._lock  # They share the work done so far, so only one may be in use at a time.
        for action in actions:
            copy.do(action)
        return copy

    def copy_for_thread(self, *, reusing: "Game | None" = None) -> "Game":
        """A copy in memory that never makes this game wait, since it shares no cache or lock with it.

        `reusing` is an earlier such copy. It is brought up to date and returned, which is much quicker.
        """
        with self.reading() as txn:
            world = txn.caches.fork().world
        copy = reusing or Game(Caches(world, self._caches.own_rules), GameFile())
        copy._original, copy._caches.world = self, world
        copy._caches.refresh()
        return copy

    def route(
        self,
        name: str,
        to: SquareName,
        *,
        seat: str | None = None,
        floor: str | None = None,
        climb: bool = False,
    ) -> list[Square]:
        """The squares that a creature, or a side's leader, would walk. With `climb`, it may cross ledges."""
        with self.reading(seat) as txn:
            group = group_named(txn, name, floor)
            return plan_file(txn, group, [square_near(txn, to, group[0])], climb=climb)[group[0].id]

    def preview_spell(
        self, action: Action, *, seat: str | None = None, floor: str | None = None
    ) -> SpellPreview:
        """The squares and creatures that a `cast` action would reach, as far as the seat knows."""
        with self.reading(seat, floor) as txn:
            return preview_cast(txn, parse(action, lambda: vocabulary(txn)))

    def way_to_door(self, name: str, ends: door_reach.Ends, *, seat: str | None = None) -> list[Square]:
        """The squares to walk to reach the door with these two ends. There are none if it is in reach."""
        with self.reading(seat) as txn:
            return door_reach.way_to_door(txn, actor_named(txn, name), ends)

    def doors_in_reach(
        self, name: str, doors: Iterable[door_reach.Ends], *, seat: str | None = None
    ) -> list[bool]:
        """For each door, given by its two ends, whether the creature can reach it to open it."""
        with self.reading(seat) as txn:
            return door_reach.doors_in_reach(txn, actor_named(txn, name), doors)

    def items_in_reach(self, name: str) -> list[tuple[Item, int | None]]:
        """What lies within a creature's reach, each with its number if there are several of its name."""
        with self.reading() as txn:
            choices = choices_of(txn, actor_named(txn, name))
            return [(choice.kept.item, choice.number) for choice in choices if choice.pocket == "near"]

    # Tactical answers. Each has `to_dict`, a few lines as its `str`, and `marks` to lay over its `floor`.

    def _board(self, txn: Transaction, mover: Creature | None = None, *, margin: int = CHUNK) -> Board:
        """The true game, or the one that a player believes in, to `margin` squares past remembered ground."""
        if txn.seat:
            return believe(txn, txn.seat, self._player_views.player(txn, on_the_map(txn.seat)), margin=margin)
        if mover and not Board(txn).rivals(mover):
            alone = f"Nobody here is on another side than {mover.name}'s, {mover.side}."
            return Board(txn, assumptions=(alone,))
        return Board(txn)

    def hide_spots(self, name: str, *, reach: int | str | None = None, seat: str | None = None) -> HideSpots:
        """Where a creature could hide within `reach` steps, or its speed, from whom, and with what chance."""
        with self.reading(seat) as txn:
            hider = actor_named(txn, name)
            board = self._board(txn, hider)
            return hide_spots(board, board.me or hider, reach)

    def sneak_path(self, name: str, square: SquareName, *, seat: str | None = None) -> SneakPath:
        """A way to a square that keeps a creature hidden or unseen, or else on which it is seen least."""
        with self.reading(seat) as txn:
            mover = actor_named(txn, name)
            goal = square_near(txn, square, mover)
            margin = CHUNK + max(goal[0] - mover.at[0], goal[1] - mover.at[1], 0)
            board = self._board(txn, mover, margin=margin)
            return sneak_path(board, board.me or mover, goal)

    def dark_corners(
        self, side: str = "party", *, reach: int | str = 12, seat: str | None = None, floor: str | None = None
    ) -> DarkCorners:
        """The squares within `reach` steps of a side where something could lurk, unseen by all of them.

        Where the side is split between floors, the GM may name the `floor`.
        """
        with self.reading(seat, floor) as txn:
            squares = check_reach(reach)
            return dark_corners(self._board(txn, margin=squares), side, squares)

    def what_if(self, *actions: Action, seat: str | None = None) -> WhatIf:
        """How the rulings and the light would change after these actions. The game stays as it is."""
        with self.reading(seat) as txn:
            return what_if(self._board(txn), actions)

    # Measuring. Its answers are like the tactical ones.

    def measure(self, *stops: Stop, seat: str | None = None, floor: str | None = None) -> Measurement:
        """The distance along two or more squares or creatures, by the rule set's own measure (M1)."""
        with self.reading(seat, floor) as txn:
            return measuring.measure(txn, stops)

    def template(
        self,
        shape: str,
        size: int | str,
        at: Stop,
        toward: Stop | None = None,
        *,
        spreads: bool = False,
        seat: str | None = None,
        floor: str | None = None,
    ) -> Template:
        """What a burst, cube, cone, line or blast reaches, and who is caught with what cover (M2, M3).

        `size` is in squares, or is text such as "20 ft". A burst that `spreads` goes wherever fog would.
        """
        with self.reading(seat, floor) as txn:
            return measuring.template(txn, shape, size, at, toward, spreads=spreads)

    @contextmanager
    def as_party(self, floor: str) -> Iterator[None]:
        """Within this, `measure` and `template` on squares go by what the party knows between them."""
        with self.reading() as txn:
            measuring.ask_as_party(txn, floor_named(txn, floor).name)
            yield

    def who_is_told(self, floor: str, *, seat: str | None = None) -> dict[str, str]:
        """The players who get a seat's pings on a floor, each with what it calls the sender (M4)."""
        with self.reading(seat) as txn:
            return measuring.who_is_told(txn, floor_named(txn, floor).name)

    # Editing. Each change is one action. One that would change nothing is no step to undo.

    def _edit(self, work_out: Callable[[Transaction], Command | None]) -> list[Event]:
        with self._lock:
            with self.reading() as txn:
                command = work_out(txn)
            return self.do(command) if command else []

    def walls_at(
        self, *points: Point, reach: float = 0.5, whole: bool = False, floor: str | None = None
    ) -> list[Barrier]:
        """The opening, pillar or stretch of wall nearest to each point. A `whole` one goes round corners."""
        with self.reading() as txn:
            return things.walls_at(_snapshot(txn, floor), points, reach, whole=whole)

    def walls_in(self, corner: Point, opposite: Point, *, floor: str | None = None) -> list[Barrier]:
        """The openings, pillars and stretches of wall that lie wholly in a box."""
        with self.reading() as txn:
            return things.walls_in(_snapshot(txn, floor), corner, opposite)

    def draw_walls(
        self, barriers: Iterable[Barrier], *, strict: bool = True, floor: str | None = None
    ) -> list[Event]:
        """Add walls and openings to the plan. If `strict`, a wall through an opening is refused."""
        return self._edit(lambda txn: things.draw(_snapshot(txn, floor), barriers, strict=strict))

    def change_walls(
        self, walls: Iterable[Barrier], *, floor: str | None = None, **changes: Unpack[WallChanges]
    ) -> list[Event]:
        """Set fields on these stretches, and on no more of the barriers that they are part of."""
        return self._edit(lambda txn: things.change(_snapshot(txn, floor), walls, changes))

    def erase(
        self, chosen: Iterable[things.Thing], *, leave_gaps: bool = False, floor: str | None = None
    ) -> list[Event]:
        """Take out stretches of wall, and lights and areas by id. An opening leaves wall, or else a gap."""
        return self._edit(lambda txn: things.erase(_snapshot(txn, floor), chosen, leave_gaps=leave_gaps))

    def drag(
        self, chosen: Iterable[things.Thing | Point], by: Point, *, floor: str | None = None
    ) -> list[Event]:
        """Move stretches of wall, lights and areas by id, or one corner. The plan stays joined."""
        return self._edit(lambda txn: things.drag(_snapshot(txn, floor), chosen, by))

    def preview_drag(
        self, chosen: Iterable[things.Thing | Point], by: Point, *, floor: str | None = None
    ) -> list[Barrier]:
        """The pieces of wall and opening that `drag` would lay down. It refuses walls as `drag` does."""
        with self.reading() as txn:
            return things.preview_drag(_snapshot(txn, floor), chosen, by)

    def paint(
        self,
        kind: str,
        boxes: Iterable[Box],
        *,
        erase: bool = False,
        height: float | str | None = None,
        floor: str | None = None,
    ) -> list[Event]:
        """Lay down or rub out a kind of area, "solid rock", "roof", "open sky", or "ground" at a height."""
        return self._edit(
            lambda txn: painting.paint(_snapshot(txn, floor), kind, boxes, erase=erase, height=height)
        )

    def toggle_roof(self, square: Square, *, floor: str | None = None) -> list[Event]:
        """Open the room that holds a square to the sky, or roof it again (L2)."""
        return self._edit(lambda txn: rooms.toggle_roof(_snapshot(txn, floor), square))

    def light_room(
        self, square: Square, key: rooms.RoomSetting, value: str | None, *, floor: str | None = None
    ) -> list[Event]:
        """Give a square's room its own even light (L1) or shadows (L4), or with no value the floor's."""
        return self._edit(lambda txn: rooms.light_room(_snapshot(txn, floor), square, key, value))

    def regrid(
        self,
        *,
        pin: Point = (0, 0),
        step: Point = (1, 1),
        feet: float = FEET_A_SQUARE,
        floor: str | None = None,
    ) -> list[Event]:
        """Lay a new grid on the map, with a crossing at `pin` and cells of `step`, in present squares.

        Each cell is `feet` across, and is divided into squares of 5 ft (G1).
        """
        return self._edit(lambda txn: regrid.regrid(_snapshot(txn, floor), pin, step, feet))

    def trace(
        self,
        *,
        floor: str | None = None,
        not_walls: ArrayLike = (),
        not_openings: ArrayLike = (),
        progress: Callable[[float], None] | None = None,
    ) -> Proposal:
        """The walls and openings in a floor's picture that look like those drawn on it. Nothing is changed.

        `not_walls` are segments to strike out, and `not_openings` strike out only a door or a window.
        `progress` is told the share that is done, and may raise to cancel.
        """
        from gloam.tracing.propose import propose

        return propose(
            self.scene(floor), self.picture, not_walls, not_openings, progress or (lambda share: None)
        )

    def accept(self, proposal: Proposal) -> list[Event]:
        """Add all that `trace` proposed. If that is most of its walls, the players forget the floor."""
        found = (*proposal.walls, *proposal.openings)
        return self._edit(lambda txn: things.accept(_snapshot(txn, proposal.floor), found, proposal.tally))

    def check_creature(self, creature: Creature, *, replacing: int | None = None) -> None:
        """Raise an error unless the creature could join the game, or replace the one with that id."""
        with self.reading() as txn:
            creatures.check_creature(txn, creature, replacing)

    def bestiary(self, words: str = "") -> list[Kind]:
        """The ready-made monsters and ancestries that match some words, as this game's rules have them."""
        return search(words, self.rules.tables.bestiary)

    def stamp(self, like: Creature | str, squares: Sequence[SquareName], *, count: int = 1) -> list[Event]:
        """Put a numbered copy of a creature or a kind in each square that has room, or `count` round each."""
        return self._edit(lambda txn: creatures.stamp(txn, like, squares, count))

    def gather(self, newcomers: Iterable[Creature], square: SquareName) -> list[Event]:
        """Add creatures under their own names, in the free squares nearest to one."""
        return self._edit(lambda txn: creatures.gather(txn, newcomers, square))

    def add_picture(self, data: bytes) -> str:
        """Keep a picture in the game, and return the digest by which a creature or a floor can name it."""
        check_picture(data, place="The picture")
        digest = digest_of(data)
        with self._writing(new_revision=False):
            self._file.add_pictures({digest: data})
        return digest

    def add_floors(
        self, source: str | Path | Setup, *, picture: str | Path | None = None, grid: str | None = None
    ) -> list[Event]:
        """Add the floors of a map or a scene file. `picture` and `grid` are as for `load`."""
        if not isinstance(source, Setup):
            source = read_setup(Path(source), picture=Path(picture) if picture else None, grid=grid)
        notes = list(source.notes)
        if source.rules_text or str(source.rules).casefold().endswith(".toml"):
            notes.append("The game keeps its own rules, and not the house rules that came with these floors.")
        if count := sum(len(scene.creatures) for scene in source.scenes):
            notes.append(f"{counted(count, 'creature')} came too. A name that was taken gets a number.")
        with self._writing() as txn:
            self._file.add_pictures(source.pictures)
            return self._record(txn, FloorsCommand(action="floors", scenes=list(source.scenes), notes=notes))

    def _change(
        self, is_needed: Callable[[Transaction], bool], change: Callable[[Transaction], None]
    ) -> list[Event]:
        """A change that is not needed writes nothing, not even a step of the history."""
        with self._lock:
            with self.reading() as txn:
                if not is_needed(txn):
                    return []
            with self._writing() as txn:
                change(txn)
                return self._record(txn, None)

    def take_rules(self, earlier: "Game") -> list[Event]:
        """Play by another game's rules and options."""
        with earlier.reading() as txn:
            rules = travel.rules_of(txn)
        return self._change(
            lambda txn: travel.rules_differ(txn, rules),
            lambda txn: travel.take_rules(txn, rules, earlier.title),
        )

    def take_party(
        self, earlier: "Game", *, names: Mapping[str, str] | None = None, only: bool = False
    ) -> list[Event]:
        """Bring another game's party and companions, with their gear and hit points. They wait off the map.

        One takes the place of its namesake in the party here, or of the one that `names` gives for it. With
        `only`, the rest of the party here leaves the game.
        """
        with earlier.reading() as txn:
            party = travel.travellers(txn)
        for digest in {each.picture for each in party if each.picture} - {c.picture for c in self.creatures}:
            self.add_picture(earlier.picture(digest))
        return self._change(
            lambda txn: travel.party_differs(txn, party, names or {}, only=only),
            lambda txn: travel.take_party(txn, party, earlier.title, names or {}, only=only),
        )

    def check(self, floor: str | None = None, *, with_meant: bool = False) -> list[Fault]:
        """The leaks and other faults of one floor, or of them all, less those marked as meant."""
        from gloam.check.floor import check

        with self.reading() as txn:
            faults = (fault for name in _one_or_all(txn, floor) for fault in check(txn.snapshots[name].facts))
            return [fault for fault in faults if with_meant or not fault.meant]

    def mend(self, floor: str | None = None, *, at: Point | None = None) -> list[Event]:
        """Apply every plain mend on one floor or on them all, or only that of the fault `at` a point."""
        with self._lock:
            faults = [
                fault for fault in self.check(floor) if fault.mend and (not at or fault.point == tuple(at))
            ]
            with self.reading() as txn:
                by_floor = groupby(faults, lambda fault: fault.floor)
                edits = [
                    each for name, own in by_floor if (each := things.mend(_snapshot(txn, name), list(own)))
                ]
            if not edits:
                return []
            with self._writing() as txn:
                for command in edits[:-1]:  # An edit is of one floor.
                    edit(txn, command)
                return self._record(txn, edits[-1])

    # Views, pictures and exports. The code that draws and writes is loaded only when it is needed.

    def player_view(self, seat: str) -> PlayerView:
        """All that this creature's player may know. Treat this, and every other view, as read-only."""
        with self.reading(seat) as txn:
            assert txn.seat
            return self._player_views.player(txn, txn.seat)

    def view(self, seat: str, *, packed: bool = False) -> dict[str, Any]:
        """The same, ready to send as JSON. A `packed` one stays small on the largest map."""
        with self._lock:
            return self._player_views.to_json(self.player_view(seat), packed=packed)

    def party_view(self, floor: str | None = None, *, packed: bool = False) -> dict[str, Any]:
        """What the players' creatures on a floor know between them, as JSON."""
        with self.reading() as txn:
            return self._player_views.to_json(
                self._player_views.party(txn, floor_named(txn, floor).name), packed=packed
            )

    def tv_view(self, floor: str | None = None) -> PlayerView:
        """The party's view, with those marked who take themselves to be hiding."""
        with self.reading() as txn:
            return self._player_views.tv(txn, floor_named(txn, floor).name)

    def gm_view(self, floor: str | None = None) -> FloorView:
        """All that is on a floor."""
        with self.reading() as txn:
            name = floor_named(txn, floor).name
            return self._floor_views(name).build(txn, name)

    def map_layers(self, *, seat: str | None = None, floor: str | None = None) -> "MapLayers":
        """What there is to draw of one floor, or of what one seat knows."""
        from gloam.render.layers import gm_layers, player_layers

        if seat and floor:
            raise InputError("A player is shown the floor that their creature is on. Leave the floor out.")
        if seat:
            return player_layers(self.player_view(seat))
        with self.reading() as txn:
            return gm_layers(txn, floor_named(txn, floor).name)

    def render(
        self,
        *,
        seat: str | None = None,
        floor: str | None = None,
        pair: tuple[str, str] | None = None,
        attack: str = "ranged",
        origin: SquareName | None = None,
        scale: int | None = None,
    ) -> bytes:
        """A PNG of a floor, at `scale` pixels a square.

        A `pair` of a viewer and a target adds their ruling, and for the GM the corner lines that decided it.
        """
        from gloam.render.art import PlacedArt
        from gloam.render.picture import draw_picture

        with self.reading(seat) as txn:
            home, overlay = txn.seat.floor if txn.seat else floor_named(txn, floor).name, None
            if pair:
                viewer = actor_named(txn, pair[0])
                if floor and home != viewer.floor:
                    raise InputError(f"{viewer.name} is not on that floor. Leave the floor out.")
                home, overlay = viewer.floor, pair_rulings.pair_named(txn, *pair, attack, origin).overlay(txn)
            layers = self.map_layers(seat=seat, floor=floor if seat else home)
            facts = txn.snapshots[home].facts if home in txn.snapshots else None
        place = facts.scene.floor.picture if facts else None
        art = PlacedArt(place, self.picture(place.digest)) if place else None
        return draw_picture(
            layers,
            facts=None if seat else facts,
            art=art,
            portrait=self.picture,
            overlay=overlay,
            scale=scale,
        )

    def _repr_png_(self) -> bytes:
        return self.render()

    def __str__(self) -> str:
        from gloam.render.text import text_map

        return str(text_map(self.map_layers()))

    def export(self, path: str | Path, *, floor: str | None = None, overwrite: bool = False) -> list[str]:
        """Write the game as it stands in the format that the suffix names, and say what that cannot hold.

        A file that is there already is kept unless `overwrite` is set, and a game file always.
        """
        from gloam.game.export import export

        with self.reading() as txn:
            return export(txn, _one_or_all(txn, floor), self.picture, Path(path), overwrite=overwrite)

    # The game's file

    @property
    def path(self) -> Path | None:
        """Its file, or None if it plays in memory."""
        return self._file.path

    @property
    def revision(self) -> int:
        """Rises whenever the game changes, here or in another process. It is the GM's to know."""
        with self.held():
            return self._revision

    @property
    def file_notice(self) -> FileNotice | None:
        """Says so if its file is missing, has been replaced by another copy, or can no longer be read."""
        with self._lock:
            with suppress(GloamError), self.held():
                pass
            return self._file.notice

    def save_again(self) -> None:
        """If its file has been moved or deleted, write it back where it was, history and all."""
        with self._lock:
            self._file.save_again()

    def save_copy(self, path: str | Path) -> None:
        """Write a copy of its file, history and all. It never overwrites a file."""
        with self.held():
            self._file.save_copy(Path(path))

    def rename(self, title: str) -> None:
        """This is no step of the history, so undo leaves it."""
        with self._writing() as txn:
            history.rename(txn, self._file, title)

    def close(self) -> None:
        """Let go of the file. Every action is on disk already."""
        with self._lock:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
