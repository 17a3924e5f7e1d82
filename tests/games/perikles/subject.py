"""Perikles' invariants and secrets, for the conformance suite."""

from collections import Counter

from petteia.engine import NONE, SPECTATOR
from petteia.games.perikles.combat import counters_at
from petteia.games.perikles.pieces import CAPTURED, Force
from petteia.games.perikles.rules.commitment import Permit, Target, sendable
from petteia.games.perikles.rules.pick_specials import MoveTo, liftable
from petteia.games.perikles.rules.war import open_fronts
from petteia.games.perikles.state import BATTLES, COMMITMENT, END, INFLUENCE, NOMINATIONS, SETUP
from petteia.games.perikles.terms import ATHENS, CITIES, DEFENCE, MEMBERS, PERSIA, SPARTA
from petteia.testing import Subject


def invariants(s):
    _nothing_is_lost(s)
    _politics(s)
    if s.phase in (COMMITMENT, BATTLES):
        _command(s)
        _camps(s)
    else:
        assert not any(s.sides) and not any(s.reserves) and not any(s.enemies)
    if s.battle:
        assert 0 <= min(s.battle.tokens) <= max(s.battle.tokens) <= (2 if s.battle.rolls else 1)
        assert len(s.battle.casualties) <= len(s.battle.winners)
    assert 1 <= s.turn <= 3
    if s.result:
        assert s.turn == 3 or max(s.defeats[ATHENS], s.defeats[SPARTA]) >= 4
    else:
        assert 1 <= len(s.agenda[-1].moves(s)) <= 42


def _nothing_is_lost(s):
    box = s.box
    for seat in range(box.seats):
        loose = [cubes[seat] for cubes in s.cubes]
        assert min(s.supply[seat], *loose) >= 0
        assert s.supply[seat] + sum(loose) + sum(c.count(seat) for c in s.candidates) == 30
    piles = [*s.home, *s.reserves, *s.dead, *(f.counters for side in s.sides for f in side)]
    assert all(list(pile) == sorted(pile) for pile in piles)
    assert sorted(sum(piles, ())) == list(sum(box.forces, ()))
    assert not s.dead[PERSIA]
    shown = tuple(tile for tile in s.display if tile != NONE)
    assert sorted(s.deck.cards + shown + s.discards + sum(s.held, ())) == box.all_tiles
    if s.agenda and s.agenda[-1].kind == "take_tile":
        assert len(shown) == 10
    gone = (*set(sum(s.won, ())), *s.unclaimed)
    assert sorted(s.location_deck.cards + s.slots[len(s.fought) :] + gone) == list(range(21))
    assert sorted(s.specials + s.undealt.cards) == list(range(8))


def _politics(s):
    owned = Counter(s.box.locations[place].owner for place in set(sum(s.won, ())))
    for city in CITIES:
        standing = s.candidates[city]
        assert len(set(standing)) == len(standing) <= 2
        assert not standing or s.phase in (INFLUENCE, NOMINATIONS)
        assert s.defeats[city] <= owned[city]
        assert len(s.statues[city]) <= s.turn - (s.phase != END)


def _command(s):
    for seat, powers in enumerate(s.commands):
        led = tuple(city for city in CITIES if s.leaders[city] == seat)
        assert MEMBERS[powers] == (led or (PERSIA,))
        assert not any(s.enemies[city] & powers for city in led)
        assert not any(s.camped[p] & ~open_fronts(s, seat, p) for p in MEMBERS[powers])
    if s.goes:
        assert len(s.goes) == {3: 15, 4: 20, 5: 20}[s.box.seats]
        shards = [s.box.tiles[tile].shards for _, tile in s.goes]
        assert shards == sorted(shards, reverse=True)
    assert s.sent <= 4
    assert (s.extra != NONE) == (s.sent >= 3)
    for power in range(7):
        assert not s.allies[power] & s.enemies[power]
        assert all(s.allies[other] >> power & 1 for other in MEMBERS[s.allies[power]])
        assert all(s.enemies[other] >> power & 1 for other in MEMBERS[s.enemies[power]])


def _camps(s):
    box = s.box
    for front, side in enumerate(s.sides):
        location = box.locations[s.slots[front >> 1]]
        counters = [box.counters[counter] for counter in counters_at(s, front)]
        camp = {counter.power for counter in counters}
        if front & 1 == DEFENCE:
            camp.add(location.owner)
        else:
            assert s.leaders[location.owner] not in [force.seat for force in side]
        if s.phase == COMMITMENT:
            assert MEMBERS[s.camps[front]] == tuple(sorted(camp))
            assert camp == {power for power in range(7) if s.camped[power] >> front & 1}
            assert all(force.counters for force in side)
        for power in camp:
            assert not s.camps[front] & ~s.allies[power]
            assert not s.camps[front ^ 1] & ~s.enemies[power]
        assert all(counter.type in location.rounds for counter in counters)
        for force in side:
            assert not any(s.commands[force.seat] & s.commands[f.seat] for f in s.sides[front ^ 1])
            for counter in force.counters:
                power = box.counters[counter].power
                assert s.commands[force.seat] >> power & 1
                if front & 1 == DEFENCE and s.leaders[location.owner] not in (NONE, force.seat):
                    assert s.permits[power] >> front & 1


def progress(before, after):
    assert not after.armed & ~before.armed
    if after.turn != before.turn or after.phase == END:
        if before.phase in (COMMITMENT, BATTLES):
            for city, leader in enumerate(before.leaders):
                assert after.statues[city] == before.statues[city] + (leader,) * (leader != NONE)
        return
    for power in range(7):
        assert not before.allies[power] & ~after.allies[power]
        assert not before.enemies[power] & ~after.enemies[power]
    captured = Counter(
        after.box.locations[battle.location].owner
        for battle in after.fought[len(before.fought) :]
        if battle.outcome == CAPTURED
    )
    assert after.defeats == [before.defeats[city] + captured[city] for city in CITIES]
    if before.phase not in (SETUP, COMMITMENT) and after.phase == COMMITMENT:
        for city, election in enumerate(after.elections):
            present = {seat for seat, n in enumerate(after.cubes[city]) if n}
            assert len(election.candidates) == min(2, len(present | set(election.candidates)))
    if before.phase == after.phase == COMMITMENT:
        assert _cubes_once_paid(before) - _cubes_once_paid(after) == (
            (before.sent, after.sent) == (2, 3)
        )


def _cubes_once_paid(s):
    return sum(map(sum, s.cubes)) - (s.agenda[-1].kind == "persian_cube")


def _shuffled(things, rng):
    return tuple(rng.sample(things, len(things)))


def _hidden_powers(s, viewer):
    return [p for p in range(7) if viewer == SPECTATOR or not s.commands[viewer] >> p & 1]


def twin(s, viewer, rng):
    s.deck.cards = _shuffled(s.deck.cards, rng)
    s.location_deck.cards = _shuffled(s.location_deck.cards, rng)
    rivals = [seat for seat in MEMBERS[s.armed] if seat != viewer]
    tiles = list(_shuffled([s.specials[seat] for seat in rivals] + list(s.undealt.cards), rng))
    s.specials = tuple(tiles.pop() if i in rivals else t for i, t in enumerate(s.specials))
    s.undealt.cards = tuple(tiles)
    for power in _hidden_powers(s, viewer):
        for back in (2 * power, 2 * power + 1):
            _swap_strengths(s, back, rng)
    _change_half_made_choice(s, viewer, rng)


def _swap_strengths(s, back, rng):
    backs = s.box.backs
    fronts = [f for f in range(len(s.sides)) if not s.battle or f >> 1 != s.battle.slot]
    hidden = [*s.reserves[back >> 1], *(c for front in fronts for c in counters_at(s, front))]
    faces = list(_shuffled([counter for counter in hidden if backs[counter] == back], rng))

    def swapped(counters):
        return tuple(sorted(faces.pop() if backs[c] == back else c for c in counters))

    s.reserves[back >> 1] = swapped(s.reserves[back >> 1])
    for front in fronts:
        s.sides[front] = tuple(Force(f.seat, swapped(f.counters)) for f in s.sides[front])


def _change_half_made_choice(s, viewer, rng):
    step = s.agenda[-1] if s.agenda else None
    if isinstance(step, Target) and step.seat != viewer:
        s.agenda[-1] = Target(step.seat, rng.choice(sendable(s, step.seat)).a)
    elif isinstance(step, MoveTo) and step.seat != viewer:
        cube = rng.choice(liftable(s, step.moved))
        s.agenda[-1] = MoveTo(step.seat, step.moved, cube.a, cube.b)
    elif isinstance(step, Permit) and step.asker != viewer:
        rounds = s.box.locations[s.slots[step.front >> 1]].rounds
        fitting = [c for c in s.reserves[step.power] if s.box.counters[c].type in rounds]
        s.agenda[-1] = Permit(step.seat, step.asker, step.power, step.front, rng.choice(fitting))


def outward(s, viewer, mover, move):
    """Picking something up shows nothing. Putting it down shows what the viewer may see of it."""
    step = s.agenda[-1]
    if move.verb in ("send", "lift"):
        return move.verb
    if isinstance(step, MoveTo):
        return move, step.city, step.owner
    if not isinstance(step, Target):
        return move
    counter = s.box.counters[step.counter]
    front = 2 * s.slots.index(move.a) + move.b
    leader = s.leaders[s.box.locations[move.a].owner]
    permitted = leader in (NONE, mover) or s.permits[counter.power] >> front & 1
    if move.b == DEFENCE and not permitted:
        return move, "asks", counter.power  # a power's number may equal another's back
    return move, counter.back if counter.power in _hidden_powers(s, viewer) else counter.id


def remembered(truth, sample, viewer):
    backs = truth.box.backs
    hidden = _hidden_powers(truth, viewer)

    def seen(counters):
        return [backs[c] if backs[c] >> 1 in hidden else (backs[c], c) for c in counters]

    assert (sample.home, sample.dead) == (truth.home, truth.dead)
    assert [seen(r) for r in sample.reserves] == [seen(r) for r in truth.reserves]
    for front in range(len(truth.sides)):
        assert seen(counters_at(sample, front)) == seen(counters_at(truth, front))
        if truth.battle and front >> 1 == truth.battle.slot:
            assert counters_at(sample, front) == counters_at(truth, front)
    for seat, tile in enumerate(truth.specials):
        if seat == viewer or not truth.armed >> seat & 1:
            assert sample.specials[seat] == tile
    assert sorted(sample.location_deck.cards) == sorted(truth.location_deck.cards)


def holdings(s):
    held = {}
    for seat in range(s.box.seats):
        held[seat, "cube|nominated|stood|candidate"] = [city[seat] for city in s.cubes]
        held[seat, "statue"] = [city.count(seat) for city in s.statues]
        held[seat, "captured|held"] = s.won[seat]
        held[seat, "played"] = s.armed >> seat & 1
    return held


SUBJECT = Subject(
    "perikles", invariants, twin, progress, outward, remembered, pages=False, holdings=holdings
)
