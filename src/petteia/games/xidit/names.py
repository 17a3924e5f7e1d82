"""Names for the cities of our own map, which the released set knows only by number."""

from __future__ import annotations

from typing import Final

from petteia.engine.schema.sets import set_components
from petteia.games.xidit.components import City

# City 1 begins with A, city 2 with B, and so on.
OURS: Final = """
    Ashby Brill Corby Dunlin Elmet Frome Gorse Hythe Ilton Jarrow Kelso
    Lorne Marlow Norby Oxley Penn Quarn Ripon Selby Thane Ulver
""".split()  # noqa: SIM905


def name_of(city: City) -> str:
    """Its name in the file; or ours, if it lies where our city of that number does; or none."""
    if city in set_components("petteia.games.xidit", "standard").cities.rows:
        return OURS[city.id - 1]
    return city.name or ""
