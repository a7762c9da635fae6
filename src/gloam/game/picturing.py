"""Pictures of a game, for the GM or for one seat."""

from typing import TYPE_CHECKING, cast

from gloam.errors import InputError
from gloam.game.core import Core
from gloam.play.finding import floor_named

if TYPE_CHECKING:
    from gloam.game.asking import Asking
    from gloam.render.chart import Chart


class Picturing(Core):
    def chart(self, *, seat: str | None = None, floor: str | None = None) -> "Chart":
        """What there is to draw of one floor, or of what one seat knows."""
        from gloam.render.chart import gm_chart, view_chart

        if seat and floor:
            raise InputError("A player is shown the floor that their creature is on. Leave the floor out.")
        if seat:
            return view_chart(cast("Asking", self).view(seat))
        with self.reading() as play:
            return gm_chart(play, floor_named(play, floor).name)

    def __str__(self) -> str:
        from gloam.render.text import text_map

        return str(text_map(self.chart()))
