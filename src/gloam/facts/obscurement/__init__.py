"""Fog, foliage, fences, weather and magical darkness, and whom they hide from whom."""
