"""Counts the poor habits that have been seen in bots' logs, in a folder of finished games.

petteia arena perikles --bots hard:600,hard:600,hard:600,hard:600 --games 20 --records games
python benchmarks/blind_spots.py games
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

import petteia
from petteia.engine import Game, bits

HOPELESS = 0.085  # an attack's chance, which the log rounds to 8% or less
DEFENCE = 1  # a side's number, in Perikles and Heirs

Occasions = Iterator[tuple[str, bool]]  # each a habit's name, and whether it showed


def concordia(game: Game) -> Occasions:
    log = game.log(None)
    for event in log:
        if event.kind in ("produced", "took_marker_coins"):
            yield "Prefects that take the coins", event.kind == "took_marker_coins"
    bought, seat = Counter(), None
    for event in log:
        seat = event.args[0] if event.kind == "played" else seat
        bought[seat] += event.kind == "bought_card"
    for seat in range(game.seats):
        yield (
            "Seats with under a third of their share of cards",
            (3 * game.seats * bought[seat] < bought.total()),
        )


def perikles(game: Game) -> Occasions:
    mains, opening = {}, False
    for event in game.log(None):
        if event.kind == "came_up":
            opening = True
        elif event.kind == "round_began":
            _, _, column, (attack, defence) = event.args
            hopeless = event.box.odds[column][attack][defence] < HOPELESS
            yield "Rounds with a hopeless attack", hopeless
            if opening:
                yield "Battles whose first dice have one", hopeless
            opening = False
        elif event.kind == "sent" and event.args[3] == DEFENCE:
            seat, _, location, _, _ = event.args
            main = mains.setdefault(location, seat)
            if main != seat and seat not in game.result.winners:
                yield "Help in a defence that goes to the winner", main in game.result.winners


def heirs(game: Game) -> Occasions:
    log, places = game.log(None), game.result.places
    for event, following in pairwise(log):
        if event.kind == "offered" and event.args[2]:
            yield "Offers refused or countered", following.args[1] is not True
    last_round = max(event.args[0] for event in log if event.kind == "turn_began")
    sides, late = [[], []], False
    for event in log:
        if event.kind == "turn_began":
            late, sides[0] = event.args[0] >= last_round - 1, [event.args[1]]
        elif event.kind == "defended":
            sides[DEFENCE] = list(bits(event.args[0]))
        elif event.kind == "allied" and late and places[event.args[0]] == 2:
            helped = [places[seat] for seat in sides[event.args[1]]]
            yield "The runner-up's late help that goes to the winner", 1 in helped


def heroes(game: Game) -> Occasions:
    """A Scribed spell lies face up, so an attacker that has met it once has no excuse."""
    met, attack = set(), None
    log = game.log(None)
    for event in log:
        if event.kind == "attacked":
            attack = event.args[:2]
        elif event.kind == "cast" and attack:
            caster, card, scribed = event.args[:3]
            if caster == attack[1] and scribed and event.box.spells[card].name == "Fireball":
                yield "Scribed Fireballs on an attacker that had met that one", attack in met
                met.add(attack)


HABITS: dict[str, Callable[[Game], Occasions]] = {
    each.__name__: each for each in (concordia, perikles, heirs, heroes)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    counts, games = Counter(), Counter()
    for path in sorted(parser.parse_args().folder.glob("*.json")):
        game = petteia.load(path.read_text(encoding="utf-8"))
        if game.result and (name := game.info.name) in HABITS:
            games[name] += 1
            counts.update((name, *occasion) for occasion in HABITS[name](game))
    for name, habit in dict.fromkeys(key[:2] for key in counts):
        shown = counts[name, habit, True]
        total = shown + counts[name, habit, False]
        print(f"{name}, {games[name]} games. {habit}: {shown} of {total} ({shown / total:.0%})")


if __name__ == "__main__":
    main()
