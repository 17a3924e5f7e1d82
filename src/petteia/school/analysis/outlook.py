"""How a plan plays out: at once, a turn later, and at the end, in the worlds of one search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from statistics import fmean
from typing import NamedTuple

from petteia.bots import endings, normal
from petteia.bots.evaluator import Value, evaluate
from petteia.bots.planning import Run, follow, view_digest
from petteia.bots.search import Search
from petteia.bots.weights import shipped_evaluator
from petteia.engine import Game, IllegalMove, View
from petteia.engine.strategy import position
from petteia.engine.words import count, listed, signed
from petteia.school.analysis.findings import Plan
from petteia.school.analysis.plans import labels_of, places_of, sentence_of
from petteia.screen.frame import screen_of
from petteia.screen.players import Roster, by_colour
from petteia.screen.scene import Scene

SURE_WORLDS = 4  # a change that is the same in so many is taken as certain
ENDING_WORLDS = 2
LATER_EFFORT = 0.3  # of that of `normal`, for a reply and a follow-up
Amounts = Mapping[str, int]


class Sequel(NamedTuple):
    """What follows a plan in one world."""

    reply: tuple[int, str] | None  # the next rival, and its plan as a sentence
    follow_up: str
    assets: Amounts  # after that


def search_of(view: View, seed: int = 0) -> Search:
    if not view.legal_moves():
        raise IllegalMove("This view's seat has no move to make", view.info.turn_rule)
    return Search(shipped_evaluator(view.info, calibrated=True), view, Random(seed))


def assets_of(game: Game, seat: int) -> Amounts:
    return screen_of(game.info).assets(position(game), seat)


def live_score(game: Game, seat: int) -> Amounts:
    """By category; empty in a game that has none."""
    scene = Scene(game.view(seat).unasked(), Roster(by_colour(game.seats)))
    scores = screen_of(game.info).draw(scene).scores
    return scores[seat] if scores else {}


def things(number: int, asset: str) -> str:
    return count(number, *asset.split("|"))


def sure_changes(before: Sequence[Amounts], after: Sequence[Amounts]) -> dict[str, int]:
    """The differences that have one sign in every world, each at its smallest."""
    found = {}
    for name in after[0]:
        gaps = [new[name] - old.get(name, 0) for old, new in zip(before, after, strict=True)]
        if min(gaps) > 0 or max(gaps) < 0:
            found[name] = min(gaps, key=abs)
    return found


def commonest(items: Iterable[object]) -> int:
    """The place of the first of the commonest item."""
    listing = list(items)
    return listing.index(Counter(listing).most_common(1)[0][0])


class Outlook:
    """Two outlooks of one search meet the same secrets and dice, so they compare world by world."""

    def __init__(self, search: Search, moves: Run, worlds: int) -> None:
        self.search = search
        self.seat = search.seat
        self.moves = moves
        self.certain = True  # it meets no chance, no secret and no rival's choice
        self.ends: list[Game] = []  # by world, the next position at rest
        for number in range(worlds):
            game = search.world(number).copy()
            self.certain &= follow(game, self.seat, moves) and search.simulator.at_rest(game)
            search.simulator.settle(game, Random(number))
            self.ends.append(game)
        self._set_values(evaluate(search.evaluator, self.ends))

    def _set_values(self, values: Sequence[Value]) -> None:
        self.chance = fmean(value.chances[self.seat] for value in values)
        self.lead = fmean(value.leads[self.seat] for value in values)
        self.utility = fmean(self.search.utility(value, self.seat) for value in values)

    @property
    def merit(self) -> tuple[float, float]:
        """Where the chances are the same to a person, the better finish comes first."""
        return round(self.chance, 2), self.lead

    @cached_property
    def outcome(self) -> tuple[bytes, ...]:
        """Equal for plans that come to the same thing."""
        return tuple(view_digest(game.view(self.seat)) for game in self.ends[:SURE_WORLDS])

    @cached_property
    def assets(self) -> list[Amounts]:
        return [assets_of(game, self.seat) for game in self.ends]

    @cached_property
    def scores(self) -> list[Amounts]:
        worlds = 1 if self.certain else SURE_WORLDS
        return [live_score(game, self.seat) for game in self.ends[:worlds]] * (
            SURE_WORLDS // worlds
        )

    def plan(self, scored: bool = True) -> Plan:
        labels = labels_of(self.search.view, self.moves)
        start = self.search.world(0)
        changes = sure_changes([assets_of(start, self.seat)] * len(self.ends), self.assets)
        if scored:
            points = sure_changes([live_score(start, self.seat)] * len(self.scores), self.scores)
            changes |= {"point|points": points["total"]} if "total" in points else {}
        words = [signed(n)[0] + things(abs(n), asset) for asset, n in changes.items()]
        return Plan(
            tuple(map(str, self.moves)),
            sentence_of(labels),
            places_of(labels),
            round(self.chance, 4),
            round(self.lead, 2),
            listed(words) if words else "",
        )

    def sequel(self, world: int) -> Sequel:
        """The next rival and then the seat search. Other seats play by rule of thumb."""
        game, rng, simulator = self.ends[world].copy(), Random(world), self.search.simulator
        reply, follow_up = None, ""
        if game.to_move and self.seat not in game.to_move:
            rival = game.to_move[0]
            reply = rival, self._search_and_play(game, rival, rng)
        simulator.play_until_turn(game, self.seat, rng)
        if self.seat in game.to_move:
            follow_up = self._search_and_play(game, self.seat, rng)
        return Sequel(reply, follow_up, assets_of(game, self.seat))

    def final_score(self, world: int) -> tuple[Amounts, int]:
        """After a playout to the end by rule of thumb, and how many choices that took."""
        game, rng = self.ends[world].copy(), Random(world)
        choices = self.search.simulator.play_to_end(game, rng)
        return game.result.scores[self.seat] if game.result else {}, choices

    def _search_and_play(self, game: Game, seat: int, rng: Random) -> str:
        view = game.view(seat)
        moves = normal.plan(Search(self.search.evaluator, view, rng), LATER_EFFORT)
        follow(game, seat, moves)
        self.search.simulator.settle(game, rng)
        return sentence_of(labels_of(view, moves))


def search_endings(outlooks: Sequence[Outlook]) -> None:
    """Value the plans by their searched endings, if all of those are within reach."""
    if not all(endings.is_near_end(each.ends[0]) for each in outlooks):
        return
    found: list[list[Value]] = []
    for each in outlooks:
        found.append([])
        for number, game in enumerate(each.ends[:ENDING_WORLDS]):
            value = endings.searched_ending(each.search.evaluator, game, Random(number))
            if value is None:
                return
            found[-1].append(value)
    for each, values in zip(outlooks, found, strict=True):
        each._set_values(values)


def distinct(outlooks: Iterable[Outlook]) -> list[Outlook]:
    """The first of those that come to the same thing."""
    found: dict[object, Outlook] = {}
    for each in outlooks:
        found.setdefault(each.outcome, each)
    return list(found.values())
