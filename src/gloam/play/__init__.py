"""The floors in play: commands, events, dice, the clock, fire and what each creature learns."""
