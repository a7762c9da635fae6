"""Frozen data on who knows what: other creatures, and the ground."""
