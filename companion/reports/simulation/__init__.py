"""Bots playing whole games in memory, to try house rules."""
