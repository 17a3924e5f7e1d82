"""The score sheet (SCORE-1 to SCORE-11, SALT-7 to SALT-9, VEN-5)."""

from __future__ import annotations

from collections import Counter

from petteia.games.concordia.box import SALT, Box, Face
from petteia.games.concordia.scoring import MINERVA
from petteia.games.concordia.state import State
from petteia.screen import score_sheet as sheet
from petteia.screen.score_sheet import Counts, Field, Row, Scored, ScoreSheet


def _goods(box: Box) -> list[str]:
    return box.goods[: SALT + (box.salt is not None)]


def _specialists(box: Box) -> list[Face]:
    return [face for face in box.faces if face.god == MINERVA]


def _plain_gods(box: Box) -> list[str]:
    return [god for god in box.gods if god != "minerva"]


def fields(box: Box) -> list[Field]:
    starting = Counter(box.gods[box.faces[face].god] for face in box.starting_hand)
    found = [
        Field("coins", "Coins", "Storehouse"),
        *(Field(f"goods {good}", good.title(), "Storehouse") for good in _goods(box)),
        *(Field(f"houses {good}", f"In {good} cities", "Houses") for good in _goods(box)),
        Field("provinces", "Provinces with a house", "On the map"),
        Field("colonists", "Colonists", "On the map", usual=2),
    ]
    if box.venus is not None:
        label = f"Provinces with {box.venus.houses_needed} houses or more"
        found.append(Field("full", label, "On the map"))
    found += [Field(god, god.title(), "Cards", usual=starting[god]) for god in _plain_gods(box)]
    found += [Field(f"card {face.id}", face.name, "Cards") for face in _specialists(box)]
    if box.forum is not None:
        found.append(Field("forum", "Points on forum tiles", "Other"))
    return [
        *found,
        Field("concordia", "Concordia card", "Other", "one"),
        Field("magnus", "Praefectus Magnus", "Other", "one"),
    ]


def count(s: State) -> Counts:
    box, players, seats = s.box, s.players, range(s.box.seats)
    owned = [[box.faces[card] for card in each.hand + each.pile] for each in players]
    counts = {
        "coins": [each.coins for each in players],
        "provinces": [s.provinces_of(each) for each in players],
        "colonists": [len(each.colonists) for each in players],
        "concordia": [int(seat == s.concordia) for seat in seats],
        "magnus": [int(seat == s.magnus) for seat in seats],
    }
    for number, good in enumerate(_goods(box)):
        counts[f"goods {good}"] = [each.goods[number] for each in players]
        counts[f"houses {good}"] = [(p.houses & s.cities_of[number]).bit_count() for p in players]
    for god in _plain_gods(box):
        counts[god] = [sum(box.gods[face.god] == god for face in faces) for faces in owned]
    for face in _specialists(box):
        counts[f"card {face.id}"] = [faces.count(face) for faces in owned]
    if box.venus is not None:
        needed, provinces = box.venus.houses_needed, box.board.cities_in
        counts["full"] = [
            sum((cities & each.houses).bit_count() >= needed for cities in provinces)
            for each in players
        ]
    if box.forum is not None:
        counts["forum"] = [s.power(each, "points") for each in players]
    return counts


def score(box: Box, counts: Counts) -> Scored:
    seats = range(box.seats)
    favours = [_favour(box, counts, seat) for seat in seats]
    rows = [
        sheet.summed(god, [_specialist_terms(box, counts, seat) for seat in seats])
        if god == "minerva"
        else sheet.product(god, counts[god], "card", [favour[god] for favour in favours])
        for god in box.gods
    ]
    if box.forum is not None:
        rows.append(Row("forum", counts["forum"]))
    rows.append(
        Row("concordia", [box.data.scoring.concordia_card * n for n in counts["concordia"]])
    )
    rows.append(sheet.total(rows))
    magnus = next((seat for seat in seats if counts["magnus"][seat]), None)
    nearness = [0 if magnus is None else -((magnus - seat) % box.seats) for seat in seats]
    by_magnus = {"holding the Praefectus Magnus, or being nearer to it": nearness}
    return Scored(rows, *sheet.ranking(rows[-1].points, by_magnus))


def _favour(box: Box, counts: Counts, seat: int) -> dict[str, int]:
    """By god, what one card is worth."""
    rates, goods = box.data.scoring, _goods(box)
    houses = {good: counts[f"houses {good}"][seat] for good in goods}
    stored = sum(box.prices[n] * counts[f"goods {good}"][seat] for n, good in enumerate(goods))
    return {
        "vesta": (counts["coins"][seat] + stored) // rates.vesta_coins_per_point,
        "jupiter": rates.jupiter_per_non_brick_house * (sum(houses.values()) - houses["brick"]),
        "saturnus": rates.saturnus_per_province * counts["provinces"][seat],
        "mercurius": rates.mercurius_per_good_type * sum(houses[g] > 0 for g in goods[:SALT]),
        "mars": rates.mars_per_colonist * counts["colonists"][seat],
        "venus": box.venus.points_per_province * counts["full"][seat] if box.venus else 0,
    }


def _specialist_terms(box: Box, counts: Counts, seat: int) -> list[tuple[str, int, int]]:
    """Houses, and what the seat's specialists pay for each. Salt goes to the best payer."""
    rates = [0] * SALT
    for face in _specialists(box):
        rates[face.good] += face.points * counts[f"card {face.id}"][seat]
    paid = zip(_goods(box), [*rates, max(rates)], strict=False)
    return [(good.title(), counts[f"houses {good}"][seat], rate) for good, rate in paid if rate]


SCORE_SHEET = ScoreSheet(fields, count, score)
