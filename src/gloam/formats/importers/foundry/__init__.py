"""Foundry VTT scenes, from v0.6 to v14."""
