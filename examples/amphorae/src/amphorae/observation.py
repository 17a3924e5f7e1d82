"""A view as numbers, for the environments."""

from amphorae.box import Box
from amphorae.state import State
from petteia.engine import Unseen
from petteia.engine.sheet import Sheet, numbered


class Observer:
    def __init__(self, box: Box) -> None:
        self.worths = numbered(max(box.jars))

    def write(self, s: State, step: object, unseen: Unseen, out: Sheet) -> None:
        out.number("auction", s.auction)
        out.number("jar", s.jar)
        out.tally("ship", self.worths, [jar - 1 for jar in unseen.faces()])
        out.by_seat("coins", s.coins)
        out.by_seat("points", [sum(cellar) for cellar in s.cellars])
