"""What every importer does once it has a map's parts in squares: mend them, check them and report."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from gloam import limits
from gloam.errors import InputError
from gloam.formats.clipping import Frame, clip, without_repeats
from gloam.formats.names import counted, floor_name, listed
from gloam.formats.source import Source, read_file
from gloam.scene import Area, Barrier, Box, Creature, Floor, Item, Picture, Scene, Setup
from gloam.scene.floor import digest_of
from gloam.scene.pictures import check_picture

MOST_FLOORS = 100
LIGHT_CHOSEN = (
    "Chose bright light, because the map has no lights and does not say how it is lit.",
    "Chose dark, because the map has lights and does not say how it is lit.",
)
_DEEPEST_PATH = 12
_SLIVER = 0.02
"""So little of a picture past a grid line is rounding, and no reason for another row of squares."""


def floor_size(frame: Frame, *, place: str) -> tuple[int, int]:
    """The squares needed to hold a picture whose corner is in A1."""
    width, height = (math.ceil(frame[axis] + frame[axis + 2] - _SLIVER) for axis in (0, 1))
    check_size(width, height, place=place)
    return width, height


def check_size(width: int, height: int, *, place: str) -> None:
    limits.within(max(width, height), limits.SQUARES_A_SIDE, "squares a side", place=place)
    if min(width, height) < 1:
        raise InputError(f"{place}: the map is {width} × {height} squares, and must be at least 1 × 1.")


def count_segments(barriers: Iterable[Barrier]) -> int:
    return sum(len(barrier.points) - 1 for barrier in barriers)


def check_counts(scenes: Sequence[Scene], *, place: str) -> None:
    segments = sum(count_segments(scene.barriers) for scene in scenes)
    limits.within(segments, limits.WALL_SEGMENTS, "wall segments", place=place)
    limits.within(sum(len(scene.items) for scene in scenes), limits.LIGHTS, "lights", place=place)
    limits.within(sum(len(scene.creatures) for scene in scenes), limits.CREATURES, "creatures", place=place)


@dataclass
class Import:
    """One import under way: the floors so far, and the tally of what happened to them."""

    source: Source
    format_name: str
    scenes: list[Scene] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)
    gaps: int = 0

    def remark(self, sentence: str) -> None:
        if sentence not in self.remarks:
            self.remarks.append(sentence)

    def leave_out(self, count: int, noun: str, why: str = "") -> None:
        self.left_out[noun, why] += count

    def keep(self, picture: bytes, *, place: str) -> str:
        """Check a picture, and return its digest."""
        check_picture(picture, place=place)
        digest = digest_of(picture)
        self.pictures[digest] = picture
        return digest

    def find(self, written: str) -> bytes | None:
        """A file that the map names, inside the map's folder, by its whole path or by the end of it."""
        parts = written.replace("\\", "/").split("/")[-_DEEPEST_PATH:]
        tails = ["/".join(parts[start:]) for start in range(len(parts))]
        paths = (self.source.beside(name) for tail in tails for name in (tail, unquote(tail)))
        return next((read_file(path) for path in paths if path), None)

    def add_floor(
        self,
        name: str,
        frame: Frame,
        barriers: Iterable[Barrier],
        *,
        art: bytes | None = None,
        solids: tuple[Box, ...] = (),
        lights: Sequence[Item] = (),
        areas: Sequence[Area] = (),
        creatures: Sequence[Creature] = (),
        ambient: int | None = None,
    ) -> None:
        """Add a floor whose picture, if it has one, fills `frame`. With no `ambient`, choose one."""
        place = self.source.name
        width, height = floor_size(frame, place=place)
        near = tuple(light for light in lights if light.point and frame.reaches(light.point))
        self.leave_out(len(lights) - len(near), "light", "off the map")
        guessed = ambient is None
        if ambient is None:
            ambient = 0 if near else 100
            self.remark(LIGHT_CHOSEN[bool(near)])
        picture = None if art is None else Picture(self.keep(art, place=place), *frame)
        floor = Floor(
            floor_name(name), width, height, solids, ambient, picture=picture, light_guessed=guessed
        )
        self.scenes.append(Scene(floor, self._mended(barriers, frame), near, tuple(areas), tuple(creatures)))

    def _mended(self, barriers: Iterable[Barrier], frame: Frame) -> tuple[Barrier, ...]:
        kept: list[Barrier] = []
        empty = outside = 0
        for barrier in barriers:
            points = without_repeats(barrier.points)
            if len(points) < 2:
                empty += 1
                continue
            whole = barrier if points == barrier.points else replace(barrier, points=points)
            pieces = clip(whole, frame)
            outside += len(points) - 1 - count_segments(pieces)
            kept += pieces
        distinct = list(dict.fromkeys(kept))
        self.leave_out(empty, "wall", "of no length")
        self.leave_out(outside, "wall segment", "off the map")
        self.leave_out(len(kept) - len(distinct), "repeated wall")
        if not distinct:
            return ()
        from gloam.formats.mending import close_gaps

        mended, gaps = close_gaps(distinct)
        self.gaps += gaps
        return tuple(mended)

    def finish(self, title: str) -> Setup:
        check_counts(self.scenes, place=self.source.name)
        notes = [self._summary()]
        if self.gaps:
            notes.append(f"Closed {counted(self.gaps, 'hairline gap')} between walls.")
        notes += self.remarks
        if dropped := [f"{counted(n, noun)} {why}".strip() for (noun, why), n in self.left_out.items() if n]:
            notes.append(f"Left out {listed(dropped)}.")
        used = {scene.floor.picture.digest for scene in self.scenes if scene.floor.picture}
        used.update(creature.picture or "" for scene in self.scenes for creature in scene.creatures)
        pictures = {digest: data for digest, data in self.pictures.items() if digest in used}
        return Setup(title, tuple(self.scenes), pictures=pictures, notes=tuple(notes))

    def _summary(self) -> str:
        barriers = [barrier for scene in self.scenes for barrier in scene.barriers]
        windows = sum(barrier.kind == "window" for barrier in barriers)
        counts = {
            "wall segment": count_segments(barrier for barrier in barriers if not barrier.is_opening),
            "door": sum(barrier.is_opening for barrier in barriers) - windows,
            "window": windows,
            "light": sum(len(scene.items) for scene in self.scenes),
            "area": sum(len(scene.areas) for scene in self.scenes),
            "creature": sum(len(scene.creatures) for scene in self.scenes),
        }
        first = self.scenes[0].floor
        size = f"{first.width} × {first.height} squares"
        parts = [size if len(self.scenes) == 1 else f"{len(self.scenes)} floors"]
        parts += [counted(count, noun) for noun, count in counts.items() if count]
        return f"Read {self.format_name}: {listed(parts)}."
