"""Determinization and rollouts: samples a view's secrets, and plays on in the sample."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

from petteia.bots.planning import Run, follow, is_at_rest
from petteia.bots.weights import strategy_of
from petteia.engine import NONE, Game, GameInfo, Move, View
from petteia.engine.strategy import policy_view, position, unsealed

Policy = Callable[[View, Random], Sequence[Move]]
Rollout = Callable[[Game, Random], None]  # plays a sample on
# By rival: how likely it is to make sealed picks that a search found for it, and those picks.
Predictions = dict[int, tuple[float, list[Run]]]

MAX_MOVES = 20_000  # in a game: a policy can stall some for ever. Random play takes under 4,000.


class Simulator:
    """Plays sampled games of one title forward."""

    def __init__(self, info: GameInfo) -> None:
        self.strategy = strategy_of(info)
        self._easy: Callable[[View, Random], Move] = info.part("strategy").easy

    def policy(self, view: View, rng: Random) -> Sequence[Move]:
        """The default rollout policy: a seat's next few moves by rule of thumb."""
        if self.strategy.rollout_policy is not None:
            return self.strategy.rollout_policy(view, rng)
        return (self._easy(view, rng),)

    def world(self, view: View, rng: Random, predictions: Predictions | None = None) -> Game:
        """A sample in which the rivals have made likely sealed picks, not random ones."""
        game = unsealed(view.sample(rng), view.seat)
        if view.legal_moves() and position(game).picks:
            for rival in range(view.seats):
                if predictions and rival in predictions and rng.random() < predictions[rival][0]:
                    follow(game, rival, rng.choice(predictions[rival][1]))
                while rival != view.seat and rival in game.to_move:
                    self.step(game, rival, rng)
        return game

    def step(self, game: Game, seat: int, rng: Random, policy: Policy | None = None) -> None:
        """Play a seat's next moves. It chooses without the sample's secrets."""
        moves: Sequence[Move] = game.legal_moves(seat)
        if len(moves) > 1:
            if policy is None:
                moves = self.policy(policy_view(self.strategy, game, seat), rng)
            else:
                moves = policy(game.view(seat), rng)
        game.play(seat, moves[0])
        follow(game, seat, moves[1:])  # the rest may have been forced, or need another click first

    def at_rest(self, game: Game) -> bool:
        return is_at_rest(self.strategy, game)

    def settle(self, game: Game, rng: Random) -> None:
        """Play on until the position can be evaluated."""
        while not self.at_rest(game):
            self.step(game, game.to_move[0], rng)

    def through_next_turn(self, seat: int, policy: Policy | None = None) -> Rollout:
        """A rollout in which the seat plays its next turn by `policy`, and rivals as usual."""

        def rollout(game: Game, rng: Random) -> None:
            self.play_until_turn(game, seat, rng)
            if seat in game.to_move:
                self.step(game, seat, rng, policy)

        return rollout

    def play_until_turn(self, game: Game, seat: int, rng: Random, before: int = NONE) -> None:
        """Play on until the seat's next turn begins, or that of seat `before`, or the game ends."""
        for _ in range(MAX_MOVES):
            if not game.to_move or self._turn_begins(game, seat) or self._turn_begins(game, before):
                return
            self.step(game, game.to_move[0], rng)

    def play_to_end(self, game: Game, rng: Random) -> int:
        """Returns how many choices that took."""
        for choices in range(MAX_MOVES):
            if not game.to_move:
                return choices
            self.step(game, game.to_move[0], rng)
        return MAX_MOVES

    def _turn_begins(self, game: Game, seat: int) -> bool:
        pending = game.pending if seat in game.to_move and self.at_rest(game) else None
        return pending is not None and (pending.simultaneous or pending.starts_turn)
