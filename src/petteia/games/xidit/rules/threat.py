"""An action on a threat (THR-1 to THR-5)."""

from __future__ import annotations

from petteia.engine import Step
from petteia.engine.words import strong, who
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.dummy import AdvanceDummy
from petteia.games.xidit.rules.rewards import ChooseRewards, paid
from petteia.games.xidit.rules.tiles import remove_threat
from petteia.games.xidit.state import Player, State


def fight_threat(s: State, seat: int) -> None:
    """THR-4"""
    player = s.players[seat]
    pay_for_threat(s, player)
    s.say(defeated_threat, seat, player.city)
    s.say(paid, seat, s.year, s.box.tiles[player.city].needs)
    s.agenda.append(RemoveThreat(player.city))
    if s.dummy:
        s.agenda.append(AdvanceDummy(seat))
    s.agenda.append(ChooseRewards(seat))
    s.mark("fight")


def pay_for_threat(s: State, player: Player) -> None:
    for unit in s.box.tiles[player.city].needs:
        player.units[unit] -= 1
        s.barracks[unit] += 1
    player.beat_threat |= 1 << player.city


class RemoveThreat(Step[State]):
    def __init__(self, city: int) -> None:
        self.city = city

    def run(self, s: State) -> None:
        s.threats_defeated += 1
        remove_threat(s, self.city)


def defeated_threat(box: Box, seat: int, city: int) -> str:
    return f"{who(seat)} {strong('defeated the threat')} in {wording.city(box, city)}"
