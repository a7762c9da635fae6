"""Text maps and pictures. Pillow is loaded only when a picture is asked for."""

from gloam.scene import Scene

__all__ = ["plain_floor"]


def plain_floor(scene: Scene, *, scale: int | None = None) -> bytes:
    """A PNG of the drawn floor alone: unlit, and exactly the map's size at `scale` pixels a square."""
    from gloam.render.picture import draw_floor

    return draw_floor(scene, scale)
