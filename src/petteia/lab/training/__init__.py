"""Trains a game's evaluation by self-play."""
