"""How often a player is called on in a slow game, with and without answers given ahead.

A *call* is a time when the table needs a person who is not at it. Whoever is called stays until
the table needs somebody else. A *wait* is a call that holds up the game: people who are called
together share one. Every seat is the easy bot, at a real `TableState`.

    asked     the table as it starts: it passes only for a seat with nothing to play
    orders    with the standing orders that choose the usual answer
    ahead     with those, standing answers, and pre-moves written before leaving

To answer ahead, the player uses what the page does: a `Plan` made from its own view, and the
standing answers of the form. From each occasion on offer it plans up to one turn further, with up
to two fallbacks for a turn.
What it prepares is binding, so the last columns give the price: how often a prepared move was the
one that the bot would have made on the spot, beside how often the bot agrees with itself.
"""

import argparse
from collections import Counter
from random import Random

import petteia
from petteia.engine import View
from petteia.engine.fields import fields, rebuild
from petteia.engine.planning import planning_of
from petteia.table.errors import Refused
from petteia.table.state import plans, standing_orders
from petteia.table.state.new_table import first_state
from petteia.table.state.plans import Click, Plan
from petteia.table.state.prepared import StandingAnswer
from petteia.table.state.seating import Order, Seat, Seating
from petteia.table.state.snapshot import NEVER

STYLES = ("asked", "orders", "ahead")
FALLBACKS = 2
# By topic, what the player enters in the form: each move, and its threshold.
COLOURS = ("military", "economic", "diplomatic", "cultural")
ANSWERS = {
    "attack": [("join", 70), ("pass", None)],
    "defence": [("join", 70), ("pass", None)],
    "reroll": [("reroll", 15), ("keep", None)],
    "commit": [("commit store", 5), ("commit bank", 5), ("done", None)],
    "colour": [(f"colour {name}", most) for most in (0, 1, 3) for name in COLOURS],
    "gain": [(f"choose {name}", most) for most in (2, 5, 8) for name in ("ore", "food", "mana")],
    "payment": [("pay", None)],
}  # Passage and permission are favours, so it is asked those each time.


class Run:
    def __init__(self, name: str, seats: int, seed: int, style: str, exact: bool) -> None:
        game = petteia.new(name, seats, seed)
        self.state, _ = first_state(game, Seating([Seat("human", "") for _ in range(seats)]), NEVER)
        self.style, self.exact, self.rng = style, exact, Random(seed)
        self.counts: Counter[str] = Counter()
        self.causes: Counter[str] = Counter()
        for number, seat in enumerate(self.state.seating.seats):
            seat.orders = standing_orders.usual_orders(game.info)
            for routine in game.info.routines:
                if style != "asked" and routine.style == "chore":
                    seat.orders[routine.name] = Order("always", given=True)
            for topic in planning_of(game.info).topics if style == "ahead" else ():
                for move, threshold in ANSWERS.get(topic.name, ()):
                    answer = StandingAnswer(topic.name, move, threshold=threshold)
                    plans.add_answer(self.state, number, answer)
        self.state.settle(None)

    def play(self) -> None:
        state, here = self.state, None
        while state.to_move:
            if state.unattended():
                self.answer_for(state.unattended()[0])
                continue
            if here not in state.to_move:
                self.leave(here)
                if state.unattended():
                    continue
                here = self.call()
            if state.asks(here):
                state.answer(here, state.prompt_of(here), [self.choose(state.game.view(here))])
                state.settle(None)

    def call(self) -> int:
        """Call the next seat, and with it those that are invited to answer at the same time."""
        state = self.state
        seat, pending = state.to_move[0], state.game.pending
        together = pending.simultaneous and len(state.to_move) < self.counts["sealing"]
        self.counts["sealing"] = len(state.to_move) if pending.simultaneous else 0
        self.counts["waits"] += not together
        invited = [n for n, each in enumerate(state.seating.seats) if each.invited]
        for number in [seat, *(invited if self.style == "ahead" else ())]:
            self.counts["calls"] += 1
            self.causes[pending.kinds[seat]] += 1
            if number != seat:
                self.leave(number)
        return seat

    def leave(self, seat: int | None) -> None:
        """Write pre-moves for each coming occasion that has none."""
        if seat is None or self.style != "ahead":
            return
        view = self.state.game.view(seat).unasked()
        for _, opening in Plan(view, []).openings:
            stored = self.state.seat(seat).prepared.premoves
            if not any(each.key == opening.key for each in stored):
                self.write(seat, view, [Click(opening.key)], FALLBACKS)
        self.state.settle(None)

    def write(self, seat: int, view: View, start: list[Click], fallbacks: int) -> None:
        """Its best line from here, and then others that begin differently."""
        rejected: list[str] = []
        for _ in range(1 + fallbacks):
            plan = Plan(view, start)
            asked = plan.at.view()
            left = tuple(move for move in asked.legal_moves() if move not in rejected)
            if not left or (rejected and asked.state.picks):  # a sealed pick is always allowed
                return
            move = self.choose(rebuild(View, fields(asked) | {"_offer": left}))
            if move not in left or (rejected and move == asked.question.pass_move):
                return  # it would rather be asked
            rejected.append(move)
            while plan.follow(Click(moves=(move,))) and plan.at.kind:
                move = self.choose(plan.at.view())
            try:
                plans.keep(self.state, seat, plan.parts, self.exact)
            except Refused:
                return
            if len(plan.parts) > 2 or any(part.key.endswith("first") for part in plan.parts[1:]):
                continue
            for _, later in plan.next_occasions()[:1]:
                turn = later.key.endswith("first")
                self.write(seat, view, [*plan.clicks, Click(later.key)], FALLBACKS * turn)

    def answer_for(self, seat: int) -> None:
        state = self.state
        move, view = state.standing_move(seat), state.game.view(seat)
        if state.seat(seat).prepared.ready and len(view.legal_moves()) > 1:
            wanted = self.choose(view)
            self.counts["prepared"] += 1
            self.counts["same"] += move == wanted
            self.counts["self"] += self.choose(view) == wanted
        state.play(seat, move, automatic=True)
        state.settle(None)

    def choose(self, view: View) -> str:
        return petteia.bot("easy", seed=self.rng.randrange(2**32)).choose(view)


def measure(name: str, seats: int, games: int, style: str, exact: bool) -> tuple[Counter, Counter]:
    counts, causes = Counter(), Counter()
    for seed in range(1, games + 1):
        run = Run(name, seats, seed, style, exact)
        run.play()
        counts += run.counts
        causes += run.causes
    return counts, causes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", default=list(petteia.games()))
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--styles", nargs="+", choices=STYLES, default=STYLES)
    parser.add_argument("--loose", action="store_true", help="let pre-moves' details change")
    parser.add_argument("--causes", action="store_true", help="list the questions that call")
    given = parser.parse_args()
    players = given.games * given.seats
    print("game        style    calls  waits   same  (itself)   for each player")
    for name in given.names:
        for style in given.styles:
            counts, causes = measure(name, given.seats, given.games, style, not given.loose)
            calls, waits = counts["calls"] / players, counts["waits"] / players
            row = f"{name:11} {style:7} {calls:6.1f} {waits:6.1f}"
            if made := counts["prepared"]:
                row += f" {counts['same'] / made:6.0%} {counts['self'] / made:7.0%}"
            print(row, flush=True)
            if given.causes:
                print(
                    "   ",
                    ", ".join(f"{kind} {n / players:.1f}" for kind, n in causes.most_common(10)),
                )


if __name__ == "__main__":
    main()
