"""An invented map: a mainland of three rows of four cities, and an island to its east."""

import json

MAINLAND = 12
ROADS = [(i, i + 1) for i in range(MAINLAND) if i % 4 < 3] + [(i, i + 4) for i in range(8)]
LANES = [(0, 4), (1, 3), (3, 7), (3, 12), (11, 12), (9, 11)]
CAPITAL = 7


def own_map(folder, map_id="thule", base="expansions", sites=None, more=""):
    """The path of a component file that adds it. `sites` gives a city's coordinates by number."""
    cities = ", ".join(
        f'{{ id = "c{i}", name = "Oppidum {i}", letter = "{"AB"[i % 2]}", province = "p{i // 3}" }}'
        for i in range(MAINLAND + 1)
        if i != CAPITAL
    )
    provinces = ", ".join(f'{{ id = "p{i}", name = "Regio {i}" }}' for i in range(5))
    text = f"""extends = "{base}"
[maps.{map_id}]
name = "Thule"
capital = {{ id = "c{CAPITAL}", name = "Caput" }}
provinces = [{provinces}]
cities = [{cities}]
land = {json.dumps([[f"c{a}", f"c{b}"] for a, b in ROADS])}
sea = {json.dumps([[f"c{a}", f"c{b}"] for a, b in LANES])}
{more}
"""
    if sites:
        text += f"[maps.{map_id}.coordinates]\n"
        text += "".join(f"c{i} = {list(sites(i))}\n" for i in range(MAINLAND + 1))
    path = folder / "own.toml"
    path.write_text(text)
    return path
