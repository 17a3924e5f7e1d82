"""The shape of components.toml. Bounds keep anyone's own file playable."""

from typing import Annotated

from msgspec import Meta, Struct

from petteia.engine.schema import Fault

Small = Annotated[int, Meta(ge=1, le=20)]


class Components(Struct, frozen=True):
    coins: Small
    auctions: Small
    jars: Annotated[tuple[Small, ...], Meta(max_length=40)]
    top_bid: Small
    profit: Small
    coins_a_point: Small


def check(components: Components) -> None:
    if components.auctions > len(components.jars):
        raise Fault(("auctions",), f"there are only {len(components.jars)} jars")
