"""Hand-set positions. Tiles are named by city, and piles are listed top first."""

import petteia
from petteia.engine import KNOWN, Pile
from petteia.games.xidit.rules.tiles import fill, restock
from petteia.games.xidit.rules.year import BEGIN_YEAR
from petteia.games.xidit.state import DEALT, TITANS
from petteia.games.xidit.terms import ASSESSMENTS, UNITS
from petteia.testing import Driver, position, resume
from tests.games.xidit.subject import invariants


def table(players=4, year=1, heroes=(), **options):
    """The start of a year. Recruits are in 5, 8, 1, 2 and 6, and threats in 11, 12, 9, 10, 13."""
    s = position(petteia.new("xidit", players=players, seed=1, **options))
    s.year, s.first, s.agenda = year, (year - 1) % players, [BEGIN_YEAR]
    for seat, player in enumerate(s.players):
        player.city = heroes[seat] if seat < len(heroes) else 18
    s.titan_piles = tuple(Pile((2 * i, 2 * i + 1), (KNOWN, TITANS + i)) for i in range(3))
    s.barracks, s.recruits, s.threats = list(s.box.unit_counts), {}, (11, 12, 9, 10, 13)
    for city in (5, 8, 1, 2, 6):
        fill(s, city)
    queues(s, [3, 7, 14], [15, 16, 17, 4, 18, 19, 20, 21][: 5 if players == 3 else 8])
    return s


def queues(s, recruitment, threat, recruitment_discard=(), threat_discard=()):
    """Each queue starts with its Next tile."""
    s.next_recruitment, s.next_threat = recruitment[0], threat[0]
    s.recruitment_pile, s.threat_pile = Pile(), Pile()
    s.recruitment_pile.put_under(recruitment[1:], DEALT)
    s.threat_pile.put_under(threat[1:], DEALT)
    s.recruitment_discard, s.threat_discard = tuple(recruitment_discard), tuple(threat_discard)
    restock(s)


def give(s, seat, names):
    for name in names.split():
        s.players[seat].units[UNITS.index(name)] += 1
        s.barracks[UNITS.index(name)] -= 1


def drain(s, seat, *names):
    """Hand a seat all that the barracks has of these types."""
    for name in names:
        give(s, seat, f"{name} " * s.barracks[UNITS.index(name)])


def leave(s, city, number):
    """Send all but a tile's strongest units back to the barracks."""
    units = s.recruits[city]
    for unit in units[: len(units) - number]:
        s.barracks[unit] += 1
    s.recruits[city] = units[len(units) - number :]


def guild(s, seat, city, height):
    s.guilds[city] = (seat, height)
    s.players[seat].stories -= height


def sing(s, seat, **bards):
    player = s.players[seat]
    added = [bards.get(region.id, 0) for region in s.box.board.regions]
    player.sung = tuple(old + new for old, new in zip(player.sung, added, strict=True))
    player.bards -= sum(bards.values())


def titan(s, id):
    return [each.id for each in s.box.titans].index(id)


def rage(s, *ids):
    s.awakenings = 1
    s.raging = tuple(titan(s, id) for id in ids)


def assess(s, *names):
    s.assessments = tuple(ASSESSMENTS.index(name) for name in names)


def orders(program):
    return [f"order {order}" for order in (program.split() + ["wait"] * 6)[:6]]


def run(start, *programs):
    """Play a year's programs, by seat and padded with waits, from a position or a game."""
    game = start if isinstance(start, petteia.Game) else resume(start)
    invariants(position(game))
    for seat in range(game.seats):
        for move in orders(programs[seat] if seat < len(programs) else ""):
            game.play(seat, move)
    invariants(position(game))
    return game


def film(s, *programs):
    """As `run`, but also return the states of the moments that the reveal ran through."""
    game = resume(s)
    for seat in range(game.seats):
        for move in orders(programs[seat] if seat < len(programs) else ""):
            stills = game.watch(seat, move)
    return game, [still.view(None).state for still in stills]


def play(game, seat, *moves):
    for move in moves:
        game.play(seat, move)
    invariants(position(game))
    return position(game)


def show(game, *numbers):
    """One count of a census; seats left out show none."""
    for seat in range(game.seats):
        game.play(seat, f"show {numbers[seat] if seat < len(numbers) else 0}")
    invariants(position(game))
    return position(game)


def census(s, skip=0):
    """Everyone waits the year out, then shows none of the first `skip` types."""
    game = run(s)
    for _ in range(skip):
        show(game)
    return game


def units(s, seat):
    held = s.players[seat].units
    return " ".join(name for unit, name in enumerate(UNITS) for _ in range(held[unit]))


def on_tile(s, city):
    return " ".join(UNITS[unit] for unit in s.recruits[city])


def bards(s, seat):
    regions = s.box.board.regions
    return {regions[i].id: n for i, n in enumerate(s.players[seat].sung) if n}


def lines(game):
    return Driver(game).log()


def refused(game, seat, move):
    error = Driver(game).refused(move, seat)
    return error.reason, error.rule
