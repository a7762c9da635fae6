"""A map in the terminal, with some lines of text beside it or below it."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from rich.color import Color
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from gloam.cli.output import harmless, screen_width, wrapped
from gloam.render.layers import MapLayers
from gloam.render.looks import RGB
from gloam.render.text import Cell, text_map, window
from gloam.scene import Square
from gloam.scene.squares import box_name

_GAP = 3
_MUTED = 100
_NARROWEST_TEXT = 56
_FEWEST_ROWS = 16
_PIPED = (110, 48)


def show(
    layers: MapLayers,
    lines: Sequence[str],
    *,
    focus: Sequence[Square] = (),
    marks: Mapping[Square, str] | None = None,
    figures: bool = False,
) -> None:
    """The first of the lines is their heading. The map is cropped around `focus`, and then the party."""
    screen = screen_width()
    columns, height = shutil.get_terminal_size() if screen else _PIPED
    lines = [harmless(part) for line in lines for part in line.split("\n")]
    beside = bool(screen) and 2 * layers.box[2] + 5 + _GAP + _NARROWEST_TEXT <= columns
    room = max(height - 6 - (0 if beside or not screen else len(lines)), _FEWEST_ROWS)
    tokens = sorted(layers.tokens, key=lambda token: token.side != "ally")
    box = window(layers.box, columns, room, [*focus, *(marks or ()), *(token.at for token in tokens)])
    drawn = text_map(layers, box, marks=marks, figures=figures)
    width = sum(len(cell.text) for cell in drawn.rows[-1]) + _GAP
    legend = drawn.legend if box == layers.box else [*drawn.legend, f"(showing {box_name(_named(box))})"]
    key = [[Cell(line, (150, 150, 160))] for line in _packed(legend, width - _GAP if beside else columns)]
    text = [
        [Cell(part, bold=not number)]
        for number, line in enumerate(lines)
        for part in wrapped(line, columns - width if beside else screen, " " * 6)
    ]
    if beside:
        pairs = zip_longest([*drawn.rows, *key], text, fillvalue=list[Cell]())
        rows = [[*a, Cell(" " * (width - sum(len(cell.text) for cell in a))), *b] for a, b in pairs]
    else:
        rows = [*drawn.rows, *key, [], *text] if text else [*drawn.rows, *key]
    console = Console(soft_wrap=True)
    if console.color_system and not console.no_color:
        console.print(Segments(_segments(rows, console.color_system == "truecolor")), end="")
    else:
        print(*("".join(cell.text for cell in row).rstrip() for row in rows), sep="\n")


def _named(box: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    """A player's map has a margin, which may lie where squares have no names."""
    x, y, width, height = box
    return max(x, 0), max(y, 0), width + min(x, 0), height + min(y, 0)


def _packed(entries: Sequence[str], width: int) -> list[str]:
    lines: list[str] = []
    for entry in map(harmless, entries):
        if lines and len(lines[-1]) + 2 + len(entry) <= width:
            lines[-1] += f"  {entry}"
        else:
            lines.append(entry)
    return lines


def _greyed(color: RGB | None) -> RGB | None:
    """A small palette has many greys but few muted colours, and turns moonlight teal and candlelight pink."""
    if color is None or max(color) - min(color) > _MUTED:
        return color
    grey = sum(color) // 3
    return grey, grey, grey


def _segments(rows: Sequence[Sequence[Cell]], every_color: bool) -> Iterator[Segment]:
    styles: dict[tuple[object, ...], Style] = {}
    for row in rows:
        for cell in row:
            if cell[1:] not in styles:
                colors = cell.ink, cell.paper if every_color else _greyed(cell.paper)
                ink, paper = (color and Color.from_rgb(*color) for color in colors)
                styles[cell[1:]] = Style(color=ink, bgcolor=paper, bold=cell.bold or None)
            yield Segment(cell.text, styles[cell[1:]])
        yield Segment.line()
