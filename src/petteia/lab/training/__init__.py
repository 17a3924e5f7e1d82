"""Trains a game's value network by self-play. `fit` and `curve` need the extra `train`."""
