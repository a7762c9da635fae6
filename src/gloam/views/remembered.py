# TEMPORARY, until its callers use PlayerViews.
import gloam.play.actions  # noqa: F401
from gloam.views.player import PlayerViews

ChunkCache = PlayerViews
