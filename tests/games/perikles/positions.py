"""Hand-set positions. Things are given by their ids; a counter is like "sparta H3"."""

import petteia
from petteia.engine import Pile
from petteia.games.perikles import dice
from petteia.games.perikles.pieces import added, without
from petteia.games.perikles.rules import war
from petteia.games.perikles.rules.battles import BEGIN_BATTLES
from petteia.games.perikles.rules.elections import HOLD_ELECTIONS
from petteia.games.perikles.rules.influence import begin_influence
from petteia.games.perikles.rules.nominations import BEGIN_NOMINATIONS
from petteia.games.perikles.rules.preparation import PREPARE, take_command
from petteia.games.perikles.rules.turn import END_TURN
from petteia.games.perikles.state import COMMITMENT
from petteia.games.perikles.terms import LOCATION_BACK, POWERS, SPECIALS, TILE_BACK
from petteia.testing import Driver, position, resume

ATHENS, SPARTA, CORINTH, THEBES, ARGOS, MEGARA, PERSIA = range(7)
SLOTS = ["attica", "pylos", "cythera", "delium", "sicily", "lesbos", "mantinea"]
PHASES = [BEGIN_NOMINATIONS, HOLD_ELECTIONS, PREPARE, BEGIN_BATTLES, END_TURN]


def counter(s, text):
    power, kind = text.split()
    type = {"H": "hoplite", "T": "trireme"}[kind[0]]
    return [each.id for each in s.box.counters].index(f"{power} {type} {kind[1]}")


def counters(s, *texts):
    return tuple(sorted(counter(s, text) for text in texts))


def location(s, name):
    return [each.id for each in s.box.locations].index(name)


def tile(s, name):
    return [each.id for each in s.box.tiles].index(name)


def front(s, target):
    verb, name = target.split()
    return 2 * s.slots.index(location(s, name)) + (verb == "defend")


def table(players=3, slots=SLOTS, specials=None, **cubes):
    """Seat 0 is first. Only seats given `specials` are armed. Cubes default to 2 a city."""
    s = position(petteia.new("perikles", players=players, seed=1))
    s.first = 0
    s.log = ()
    s.agenda = []
    for city, numbers in cubes.items():
        s.cubes[POWERS.index(city)] = list(numbers)
    s.supply = [30 - sum(city[seat] for city in s.cubes) for seat in range(players)]
    chosen = [location(s, name) for name in slots]
    rest = [number for number in range(21) if number not in chosen]
    war.lay_out(s, tuple(chosen + rest)[:7])
    s.location_deck = Pile()
    s.location_deck.put_under((chosen + rest)[7:], LOCATION_BACK)
    held = {seat: SPECIALS.index(name) for seat, name in (specials or {}).items()}
    spare = [number for number in range(8) if number not in held.values()]
    s.specials = tuple(held[seat] if seat in held else spare.pop() for seat in range(players))
    s.undealt.cards = tuple(spare)
    s.armed = sum(1 << seat for seat in held)
    return s


def stand(s, city, *seats):
    """Candidates come from the supply, so the loose cubes stay as set."""
    s.candidates[city] = seats
    for seat in seats:
        s.supply[seat] -= 1


def from_phase(s, step):
    s.then(*PHASES[PHASES.index(step) :])
    return resume(s)


def picking(s, *display):
    """Seat 0's pick, with these kinds of tile on display."""
    s.display = tuple(tile(s, name) for name in display * 10)[:10]
    s.deck = Pile()
    s.deck.put_under([tile(s, display[0])] * 26, TILE_BACK)
    s.then(*PHASES)
    begin_influence(s)
    return resume(s)


def lead(s, **leaders):
    for city, seat in leaders.items():
        s.leaders[POWERS.index(city)] = seat


def preparing(s, **leaders):
    """Each seat holds three one-shard tiles, unless it was given others."""
    lead(s, **leaders)
    s.held = [held or (tile(s, "any 1"),) * 3 for held in s.held]
    return from_phase(s, PREPARE)


def committing(s, **leaders):
    """Seat 0's first go."""
    game = preparing(s, **leaders)
    if asked(game)[1] == "choose_opener":
        play(game, "opener seat 0")
    return game


def fighting(s, forces, **leaders):
    """The moment before the battles. `forces` are (seat, target, counters...) in arrival order."""
    lead(s, **leaders)
    take_command(s)
    s.phase = COMMITMENT
    s.opener = 0
    for seat, target, *texts in forces:
        for number in counters(s, *texts):
            power = s.box.counters[number].power
            s.reserves[power] = without(s.reserves[power], number)
            war.arrive(s, seat, number, front(s, target))
    return s


def kill(s, *texts):
    for number in counters(s, *texts):
        power = s.box.counters[number].power
        s.home[power] = without(s.home[power], number)
        s.dead[power] = added(s.dead[power], number)


def load_dice(s, *totals):
    """The next rolls have totals in these (attack, defence) ranges."""

    def suits(chance, attack, defence):
        a, b, c, d = dice.roll(chance)
        return a + b in attack and c + d in defence

    Driver(s).load_dice(lambda chance: all(suits(chance, *each) for each in totals))


def battles(s, *totals):
    if totals:
        load_dice(s, *totals)
    return from_phase(s, BEGIN_BATTLES)


def play(game, *moves):
    return position(Driver(game).play(*moves).game)


def send(game, text, target):
    s = position(game)
    return play(game, s.box.moves.send[counter(s, text)], target)


def asked(game):
    return Driver(game).asked


def moves(game, verb=""):
    return [move for move in Driver(game).moves if move.startswith(verb)]


def log(game, seat=None):
    return Driver(game).log(seat)


def refused(game, move, rule, reason=""):
    error = Driver(game).refused(move)
    assert error.rule == rule
    assert reason in error.reason


def barred(game, text, target, rule, reason=""):
    trial = game.copy()
    s = position(trial)
    play(trial, s.box.moves.send[counter(s, text)])
    refused(trial, target, rule, reason)
