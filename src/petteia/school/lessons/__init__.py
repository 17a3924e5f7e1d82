"""Scripted lessons, played on a game's real table."""
