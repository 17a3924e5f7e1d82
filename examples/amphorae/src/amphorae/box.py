"""All that never changes: the components, and every move."""

from amphorae.components import Components
from petteia.engine import BaseBox, Setup


class Box(BaseBox):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.data = setup.components(Components)
        self.jars = self.data.cargoes.get(str(setup.options["cargo"]), self.data.jars)  # SET-2
        self.bids = [self.table.add(f"bid {n}", n) for n in range(self.data.top_bid + 1)]
        self.cellar = self.table.add("cellar")
        self.sell = self.table.add("sell")
