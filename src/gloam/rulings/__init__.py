"""Applying a rule set to a floor: who makes out whom and which ground, at what penalty, and why."""
