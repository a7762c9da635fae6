"""Tactical answers. Each has `to_dict`, a few lines as its `str`, and `marks` to lay over its `floor`.

Asked with a seat, an answer uses only what that player knows.
"""

from gloam.game.core import Core
from gloam.knowledge.chunks import CHUNK
from gloam.play.lookup import SquareName, actor_named, on_stage, square_near
from gloam.play.parsing import Action
from gloam.play.transaction import Transaction
from gloam.scene import Creature
from gloam.tactics.believed import believe
from gloam.tactics.board import Board, check_reach
from gloam.tactics.dark_corners import DarkCorners, dark_corners
from gloam.tactics.hide_spots import HideSpots, hide_spots
from gloam.tactics.sneaking import SneakPath, sneak_path
from gloam.tactics.what_if import WhatIf, what_if
from gloam.views.player import player_view


class Scouting(Core):
    def _board(self, txn: Transaction, *, margin: int = CHUNK, mover: Creature | None = None) -> Board:
        if not txn.seat:
            board = Board(txn)
            if mover and not board.rivals(mover):
                return board._replace(
                    assumptions=(f"Nobody here is on another side than {mover.name}'s, {mover.side}.",)
                )
            return board
        return believe(txn, txn.seat, player_view(txn, on_stage(txn.seat), self._chunk_cache), margin=margin)

    def hide_spots(self, name: str, *, reach: int | None = None, seat: str | None = None) -> HideSpots:
        """Where a creature could hide within `reach` steps, or its speed, from whom, and with what chance."""
        with self.reading(seat) as txn:
            hider = actor_named(txn, name)
            board = self._board(txn, mover=hider)
            return hide_spots(board, board.me or hider, reach)

    def sneak_path(self, name: str, square: SquareName, *, seat: str | None = None) -> SneakPath:
        """A way to a square that keeps a creature hidden or unseen, or else on which it is seen least."""
        with self.reading(seat) as txn:
            mover = actor_named(txn, name)
            goal = square_near(txn, square, mover)
            board = self._board(
                txn, margin=CHUNK + max(goal[0] - mover.at[0], goal[1] - mover.at[1], 0), mover=mover
            )
            return sneak_path(board, board.me or mover, goal)

    def dark_corners(self, side: str = "party", *, reach: int = 12, seat: str | None = None) -> DarkCorners:
        """The squares within `reach` steps of a side where something could lurk, unseen by all of them."""
        with self.reading(seat) as txn:
            return dark_corners(self._board(txn, margin=check_reach(reach)), side, reach)

    def what_if(self, *actions: Action, seat: str | None = None) -> WhatIf:
        """How the rulings and the light would change after these actions. The game stays as it is."""
        with self.reading(seat) as txn:
            return what_if(self._board(txn), actions)
