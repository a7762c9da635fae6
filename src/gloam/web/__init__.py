"""The table: the GM's screen, players' phones and a TV, served as a thin shell over `Game`."""

from gloam.web.serving import serve

__all__ = ["serve"]
