"""The schema of a component set. Its bounds keep anyone's own file playable."""

from typing import Annotated

from msgspec import Meta

from petteia.engine.schema import Fault, Id, Section

Small = Annotated[int, Meta(ge=1, le=20)]
Jars = Annotated[tuple[Small, ...], Meta(max_length=40)]


class Components(Section, frozen=True):
    coins: Small
    auctions: Small
    jars: Jars
    top_bid: Small
    profit: Small
    coins_a_point: Small
    cargoes: dict[Id, Jars] = {}  # a later field has a default, so that older files still load


def check(components: Components) -> None:
    for jars in (components.jars, *components.cargoes.values()):
        if components.auctions > len(jars):
            raise Fault(("auctions",), f"a cargo has only {len(jars)} jars")
