"""Amphorae: a small auction game, and the example of docs/adding-a-game.md."""

from petteia.engine import GameInfo, Option, options

GAME = GameInfo(
    name="amphorae",
    title="Amphorae",
    package=__name__,
    players=(2, 3, 4, 5),
    credit="Petteia",
    blurb="Bid in secret for jars of wine. Equal bids cancel, so guess what your rivals will do.",
    notice="An example game of our own.",
    turn_rule="BID-1",
    options=options(
        Option("cargo", "Cargo", "mixed", ("mixed",), "The jars.", more=lambda data: data.cargoes),
    ),
    revision=2,  # added BID-4
    component_sets=("standard", "vintage"),
)
