"""The frame of a turn: new tiles, the order of phases, statues and the end (GEN-1, NEW, END)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Pile, Step
from petteia.engine.words import Line, count, detail, heading, icon, listed, who
from petteia.games.perikles import scoring, wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.rules.battles import BEGIN_BATTLES
from petteia.games.perikles.rules.elections import HOLD_ELECTIONS
from petteia.games.perikles.rules.influence import begin_influence
from petteia.games.perikles.rules.nominations import BEGIN_NOMINATIONS
from petteia.games.perikles.rules.preparation import PREPARE
from petteia.games.perikles.rules.war import lay_out
from petteia.games.perikles.state import END, State
from petteia.games.perikles.terms import ATHENS, CITIES, POWERS, TILE_BACK


def new_tiles(s: State) -> None:
    """SET-2, NEW-1"""
    box = s.box
    lay_out(s, tuple([s.location_deck.draw(s.chance) for _ in range(box.slots)]))
    tiles = s.chance.shuffled(box.all_tiles)
    shown = box.data.game.influence_display
    s.display = tuple(sorted(tiles[:shown]))
    s.deck = Pile()
    s.deck.put_under(tiles[shown:], TILE_BACK)
    s.discards = ()
    s.elections = ()


def clear_turn(s: State) -> None:
    """All that lapses between turns (END-2)."""
    s.leaders = [NONE] * len(CITIES)
    s.commands = [0] * s.box.seats
    s.reserves = [() for _ in POWERS]
    s.allies = [1 << power for power in range(len(POWERS))]
    s.enemies = [0] * len(POWERS)
    s.permits = [0] * len(POWERS)
    s.opener = s.go = s.extra = NONE
    s.goes = ()
    s.sent = 0
    s.refused = s.rebuffed = ()
    s.battle = None


class BeginTurn(Step[State]):
    def run(self, s: State) -> None:
        s.say(turn_began, s.turn)
        s.say(locations_came_up, s.slots)
        s.then(BEGIN_NOMINATIONS, HOLD_ELECTIONS, PREPARE, BEGIN_BATTLES, END_TURN)
        begin_influence(s)


class EndTurn(Step[State]):
    def run(self, s: State) -> None:
        s.phase = END
        s.say(turn_ended, s.turn)
        for city, leader in enumerate(s.leaders):  # END-1
            if leader != NONE:
                s.statues[city] += (leader,)
                s.say(raised_statue, leader, city, s.defeats[city])
        for power, reserve in enumerate(s.reserves):
            s.home[power] = tuple(sorted(s.home[power] + reserve))
        s.discards += s.display
        s.display = ()
        clear_turn(s)
        s.beat()
        fallen = fallen_cities(s)
        if fallen or s.turn == s.box.turns:  # END-3
            _end_game(s, fallen)
            return
        s.turn += 1
        if s.statues[ATHENS]:  # NEW-2, NEW-3
            s.first = s.statues[ATHENS][-1]
        new_tiles(s)
        s.agenda.append(BEGIN_TURN)


def fallen_cities(s: State) -> int:
    """A mask of the cities whose defeats make this turn the last (END-3)."""
    figures = s.box.data.game
    cities = {POWERS.index(name) for name in figures.early_end_cities}
    return sum([1 << city for city in cities if s.defeats[city] >= figures.early_end_defeats])


def _end_game(s: State, fallen: int) -> None:
    result = scoring.result(s)
    s.say(game_ended)
    if s.turn < s.box.turns:
        s.say(ended_early, fallen)
    for seat, points in enumerate(result.scores):
        s.say(scored, seat, points["cubes"], points["locations"], points["statues"])
    totals = [points["total"] for points in result.scores]
    s.say(won, result.winners, max(totals), totals.count(max(totals)) > len(result.winners))
    s.finish(result)


BEGIN_TURN: Final = BeginTurn()
END_TURN: Final = EndTurn()


def turn_began(box: Box, turn: int) -> Line:
    return heading(f"Turn {turn} of {box.turns}: influence")


def locations_came_up(box: Box, slots: tuple[int, ...]) -> str:
    return f"At stake: {listed([wording.location(box, location) for location in slots])}"


def turn_ended(box: Box, turn: int) -> Line:
    return heading(f"Turn {turn}: statues")


def raised_statue(box: Box, seat: int, city: int, defeats: int) -> str:
    worth = wording.points(scoring.statue_value(box, city, defeats))
    return f"{who(seat)} raised a {icon('statue')} in {wording.power(box, city)}, now worth {worth}"


def game_ended(box: Box) -> Line:
    return heading("Final scoring")


def ended_early(box: Box, fallen: int) -> str:
    defeats = count(box.data.game.early_end_defeats, "defeat")
    return f"The war ended early: {wording.powers(box, fallen)} had suffered at least {defeats}"


def scored(box: Box, seat: int, cubes: int, locations: int, statues: int) -> Line:
    parts = f"{cubes} for cubes, {locations} for locations and {statues} for statues"
    return detail(f"{who(seat)} scored {cubes + locations + statues}: {parts}")


def won(box: Box, winners: tuple[int, ...], total: int, on_tie_break: bool) -> str:
    deed = "won" if len(winners) == 1 else "shared the win"
    how = ", on the tie-break" if on_tie_break else ""
    return f"{wording.seats(winners)} {deed} with {wording.points(total)}{how}"
