"""Puzzles: positions from bots' games in which one plan is clearly best."""
