"""Pictures of a game, for the GM or for one seat. The drawing code is loaded only when one is asked for."""

from typing import TYPE_CHECKING, cast

from gloam.errors import InputError
from gloam.game.asking import Asking, aim
from gloam.game.core import Core
from gloam.play.lookup import SquareName, actor_named, floor_named, target_named

if TYPE_CHECKING:
    from gloam.render.chart import Chart


class Picturing(Core):
    def chart(self, *, seat: str | None = None, floor: str | None = None) -> "Chart":
        """What there is to draw of one floor, or of what one seat knows."""
        from gloam.render.chart import gm_chart, view_chart

        if seat and floor:
            raise InputError("A player is shown the floor that their creature is on. Leave the floor out.")
        if seat:
            return view_chart(cast(Asking, self).view(seat))
        with self.reading() as txn:
            return gm_chart(txn, floor_named(txn, floor).name)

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
        """A PNG of a floor, at `scale` pixels a square. With a seat, it holds only what that player knows.

        A `pair` of a viewer and a target adds their ruling, and for the GM the corner lines that decided it.
        """
        from gloam.render.art import Art
        from gloam.render.frame import Pairing
        from gloam.render.picture import draw_picture

        pairing = None
        with self.reading(seat) as txn:
            home = txn.seat.floor if txn.seat else floor_named(txn, floor).name
            if pair:
                ruling = cast(Asking, self).see(*pair, attack=attack, origin=origin, seat=seat)
                viewer = actor_named(txn, pair[0])
                target = target_named(txn, viewer, pair[1])
                if floor and home != viewer.floor:
                    raise InputError(f"{viewer.name} is not on that floor. Leave the floor out.")
                home, (kind, start) = viewer.floor, aim(txn, viewer, attack, origin)
                lines = (
                    []
                    if seat
                    else txn.now.referee(home).corner_lines(viewer, target, attack=kind, origin=start)
                )
                # The size of what is only heard is a secret, so a player is shown just its square.
                boxes = (*start, 1, 1) if start else viewer.box, (*target.at, 1, 1) if seat else target.box
                pairing = Pairing(ruling, boxes, lines)
            chart = self.chart(seat=seat, floor=floor if seat else home)
            facts = txn.stages[home].facts if home in txn.stages else None
        place = facts.scene.floor.picture if facts else None
        art = Art(place, self.picture(place.digest)) if place else None
        return draw_picture(
            chart, facts=None if seat else facts, art=art, portrait=self.picture, pairing=pairing, scale=scale
        )

    def _repr_png_(self) -> bytes:
        return self.render()

    def __str__(self) -> str:
        from gloam.render.text import text_map

        return str(text_map(self.chart()))
