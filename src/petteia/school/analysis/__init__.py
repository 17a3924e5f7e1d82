"""Hints for a turn, and the review of a finished game."""
