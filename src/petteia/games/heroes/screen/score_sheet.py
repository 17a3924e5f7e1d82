"""The score sheet (SCO-1 to SCO-5)."""

from __future__ import annotations

from petteia.engine import NONE, bits
from petteia.games.heroes import scoring
from petteia.games.heroes.army import HEROES, SERF, VESSELS, WARRIOR, number_of
from petteia.games.heroes.box import Box
from petteia.games.heroes.state import State
from petteia.screen import score_sheet as sheet
from petteia.screen.score_sheet import Counts, Field, Row, Scored, ScoreSheet

FATES = ("Still in", "Fell first", "Fell second", "Fell third", "Fell fourth", "Fell fifth")


def _units(box: Box) -> dict[str, int]:
    """What each kind of unit scores."""
    piece, rules = box.data.piece, box.rules
    worth = {
        "serfs": piece.serf.vp,
        "warriors": piece.warrior.vp,
        "heroes": rules.hero_vp,
        "vessels": rules.vessel_vp,
    }
    return {name: vp for name, vp in worth.items() if vp}


def fields(box: Box) -> list[Field]:
    levels = tuple(f"Level {each.level}" for each in box.data.level)
    return [
        Field("play", "VP on the track", "Scored in play"),
        *(Field(name, name.title(), "Units in play") for name in _units(box)),
        Field("regions", "Regions held, other than the Capital’s", "On the map"),
        Field("towers", "Steps from the Capital, for all Towers", "On the map"),
        Field("level", "Capital", "At home", choices=levels),
        Field("buildings", "Buildings", "At home"),
        Field("spells", "Scribed spells", "At home"),
        Field("abilities", "VP from end-of-game abilities and sites", "At home"),
        Field("resources", "Resources left", "For places"),
        Field("out", "Capital destroyed", "For places", choices=FATES[: box.seats]),
    ]


def count(s: State) -> Counts:
    own = [_counted(s, seat) for seat in range(s.box.seats)]
    return {field.id: [each.get(field.id, 0) for each in own] for field in fields(s.box)}


def _counted(s: State, seat: int) -> dict[str, int]:
    player = s.players[seat]
    if player.capital == NONE:
        return {"out": player.out}
    army, distance = player.fielded, s.board.tower_distance[player.capital]
    return {
        "play": player.vp,
        "serfs": number_of(army, SERF),
        "warriors": number_of(army, WARRIOR),
        "heroes": (army & HEROES).bit_count(),
        "vessels": (army & VESSELS).bit_count(),
        "regions": len(player.armies) - 1,
        "towers": sum(distance[region] for region in bits(player.towers)),
        "level": player.level - 1,
        "buildings": player.buildings.bit_count(),
        "spells": len(player.scribed),
        "abilities": sum(vp for _, vp in scoring.final_abilities(s, seat)),
        "resources": sum(player.resources),
    }


def score(box: Box, counts: Counts) -> Scored:
    rules, out, seats = box.rules, counts["out"], range(box.seats)
    live = {id: [0 if out[seat] else own[seat] for seat in seats] for id, own in counts.items()}
    levels = [box.data.level[number] for number in counts["level"]]
    worth = _units(box)
    units = [[(name.title(), live[name][seat], worth[name]) for name in worth] for seat in seats]
    rows = [
        Row("play", live["play"]),
        sheet.summed("units", units),
        sheet.product("buildings", live["buildings"], "Building", rules.building_vp),
        sheet.product("spells", live["spells"], "spell", rules.scribed_vp),
        sheet.product("regions", live["regions"], "region", rules.region_vp),
        sheet.product("towers", live["towers"], "step", rules.tower_vp_per_step),
        Row(
            "capital",
            [0 if out[seat] else levels[seat].vp for seat in seats],
            ["destroyed" if out[seat] else f"level {levels[seat].level}" for seat in seats],
        ),
        Row("abilities", live["abilities"]),
    ]
    rows.append(Row("total", [max(0, points) for points in sheet.total(rows).points]))
    merits = [(not out[seat], out[seat], rows[-1].points[seat]) for seat in seats]
    return Scored(rows, *sheet.ranking(merits, {"having more resources": live["resources"]}))


def workings(s: State) -> dict[str, list[str]]:
    def abilities(seat: int) -> str:
        paid = [] if s.players[seat].out else scoring.final_abilities(s, seat)
        return sheet.itemised((s.box.abilities[number].name, vp) for number, vp in paid)

    return {"abilities": [abilities(seat) for seat in range(s.box.seats)]}


SCORE_SHEET = ScoreSheet(fields, count, score, workings)
