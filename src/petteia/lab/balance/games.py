"""Plays the games of a study, and keeps a row of facts for each."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from petteia.bots import MAX_MOVES
from petteia.engine import GameInfo, Setup, SetupError
from petteia.engine.box import open_box
from petteia.engine.facts import Facts
from petteia.engine.game import dealt
from petteia.lab.matches import Match, Played
from petteia.lab.running import Row, Running, collect


@dataclass(frozen=True)
class Study:
    """One bot in every seat, with one component set or two, at one seat count or several."""

    sets: dict[str, tuple[Setup, ...]]  # by the set's name, a set-up for each count
    bot: str
    games: int  # for each set-up
    seed: int
    max_moves: int = MAX_MOVES

    @property
    def setups(self) -> list[Setup]:
        return [setup for setups in self.sets.values() for setup in setups]

    @property
    def info(self) -> GameInfo:
        return self.setups[0].info

    @property
    def matches(self) -> list[Match]:
        vary = hook(self.info, "vary")
        return [
            # Each count has its own deals, or figures over all counts would share their luck.
            Match(setup, bots, self.games, self.seed * 100 + setup.players, vary, self.max_moves)
            for setup in self.setups
            for bots in [(self.bot,) * open_box(setup).seats]
        ]


def play(study: Study, running: Running) -> dict[str, list[Row]]:
    """By set, its games in order of seat count and number. Two sets get the same seeds.

    A deal that was cut short with either set is left out of both, so that the pairs stay whole.
    """
    played = iter(collect(study.matches, row_of, running))
    by_set = [[row for _ in setups for row in next(played)] for setups in study.sets.values()]
    deals = [deal for deal in zip(*by_set, strict=True) if None not in deal]
    rows = {name: [row for deal in deals if (row := deal[i])] for i, name in enumerate(study.sets)}
    finished = {row["players"] for row in next(iter(rows.values()))}
    for setup in study.setups:
        if setup.players not in finished:
            raise SetupError(
                f"No game of {setup.players} players came to an end within {study.max_moves} moves."
            )
    return rows


def hook(info: GameInfo, name: str) -> Any:
    return getattr(info.part("facts"), name, None) if find_spec(f"{info.package}.facts") else None


def row_of(played: Played) -> Row:
    game = played.game
    record, result = game.record(), game.result
    assert result is not None
    if teller := hook(game.info, "facts"):
        opening = dealt(game.view(None).state.box.setup, int(record.seed)).view(None)
        facts: Facts = teller(game, opening)
    else:
        facts = Facts(len(record.moves), "moves", "Stopped" if result.truncated else "Played out")
    return {
        "players": record.players,
        "seed": record.seed,
        "moves": len(record.moves),
        "winners": result.winners,
        "places": result.places,
        "scores": result.scores,
        **vars(facts),
        "taken": [[*take, times] for take, times in Counter(facts.taken).items()],
    }
