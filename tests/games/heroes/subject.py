"""The invariants of Heroes (INV-1 to INV-12) and its secrets, for the conformance suite."""

from collections import Counter

from petteia.engine import KNOWN, NONE, SPECTATOR, Question, bits
from petteia.games.heroes import army
from petteia.games.heroes.army import ONE, SEA, SERF, TOWER, WARRIOR, number_of, troops
from petteia.games.heroes.rules.continuous import capacity, hand_limit
from petteia.games.heroes.rules.spells import Cast
from petteia.games.heroes.rules.tactics import Payment
from petteia.games.heroes.rules.turn import Action
from petteia.testing import Subject


def invariants(s):
    box, board = s.box, s.board
    top = s.agenda[-1] if s.agenda else None
    at_rest = top is None or isinstance(top, Action)
    held = shared = 0
    for seat, player in enumerate(s.players):
        _player(s, seat, player, at_rest)
        shared |= held & player.held
        held |= player.held
    assert shared in (0, s.battle and 1 << s.battle.region)
    if s.battle:
        there = {seat for seat, player in enumerate(s.players) if s.battle.region in player.armies}
        assert there <= {side.seat for side in s.battle.sides}
    assert not held & ~board.open

    cards = [*s.deck.cards, *s.discards.cards, *(c.spell for c in s.casting if not c.scribed)]
    for player in s.players:
        cards += [*player.hand.cards, *(card for card, _ in player.scribed)]
    assert sorted(cards) == box.deck
    assert len(cards) == 60
    assert sorted(s.tokens.cards[: board.land_tokens]) == box.land_tokens
    assert sorted(s.tokens.cards[board.land_tokens :]) == box.sea_tokens
    assert len(s.tokens) == 94
    assert not s.face_down & ~s.unresolved
    assert sorted(s.tax) == [0, 1, 2]
    assert s.round <= s.last_round <= 20
    if at_rest:
        assert s.battle is None
        assert not board.slots_in(held) & s.unresolved
    if isinstance(top, Question):
        assert 1 <= len(top.moves(s)) <= 60


def _player(s, seat, player, at_rest):
    board = s.board
    assert min(*player.resources, player.vp) >= 0
    assert max(player.resources) <= 10
    assert 1 <= player.level <= 3
    assert player.fielded == sum(player.armies.values()) + player.locked()
    assert number_of(player.fielded, SERF) <= 12
    assert number_of(player.fielded, WARRIOR) <= 5
    assert not player.fielded & (army.HEROES | army.VESSELS) & ~s.kit(player).unlocked
    assert not player.staffed & ~player.closed
    assert player.held == sum(1 << region for region in player.armies)
    for region, pieces in player.armies.items():
        assert pieces > 0
        assert troops(pieces) <= 5 or region == player.capital
        assert number_of(pieces, TOWER) == player.towers >> region & 1
        assert bool(pieces & army.CAPITALS) == (region == player.capital)
        if at_rest and board.seas >> region & 1:
            assert pieces & ~army.TROOPS == ONE[SEA]
            assert troops(pieces) <= capacity(s, seat, ONE[SEA])
        elif at_rest and pieces & ONE[SEA]:
            assert board.shores[region]
    assert player.towers.bit_count() <= player.level
    assert player.capital not in bits(player.towers)
    for continent in board.continents:
        assert (player.towers & continent).bit_count() <= (2 if len(s.players) == 2 else 1)
    assert len(player.scribed) <= player.level
    assert all(s.box.spells[card].type == "cast" for card, _ in player.scribed)
    assert (player.closed & ~player.staffed).bit_count() + player.tokens <= 2 or s.result
    if player.out:
        assert not (player.armies or player.hand.cards or player.scribed or player.vp)


def progress(before, after):
    assert not after.face_down & ~before.face_down
    assert not after.unresolved & ~before.unresolved
    if before.objective and sum(not player.out for player in after.players) > 1:  # END-4
        assert (after.objective, after.last_round) == (before.objective, before.last_round)
    for old, new in zip(before.players, after.players, strict=True):
        assert new.level >= old.level
        assert new.out or not old.buildings & ~new.buildings
        assert old.out in (0, new.out)
    if after.round > before.round > 0:
        assert sum(player.tokens for player in before.players) <= 1  # the one just spent
        assert after.first != before.first
        for seat in after.clockwise(0):
            player = after.players[seat]
            assert (player.closed, player.tokens, player.used) == (0, 2, ())
            solo_draw = after.box.uses_solo_cards and seat == 1
            assert len(player.hand) <= hand_limit(after, seat) + solo_draw


def twin(s, viewer, rng):
    """Deal again every spell, token and solo card that the viewer has not seen."""
    _deal_spells(s, viewer, rng)
    while s.agenda and isinstance(s.agenda[-1], Cast) and not s.agenda[-1].moves(s):
        _deal_spells(s, viewer, rng)  # all saw that this seat can cast
    for pile in (s.tokens, s.solo_deck):
        cards = list(pile.cards)
        for back in set(pile.backs) - {KNOWN}:
            places = [i for i, each in enumerate(pile.backs) if each == back]
            for place, other in zip(places, rng.sample(places, len(places)), strict=True):
                cards[place] = pile.cards[other]
        pile.cards = tuple(cards)


def _deal_spells(s, viewer, rng):
    rivals = [player.hand for seat, player in enumerate(s.players) if seat != viewer]
    known = s.discards.known_to(viewer)
    unknown = list((Counter(s.discards.cards) - Counter(known)).elements())
    pool = [*s.deck.cards, *unknown, *(card for hand in rivals for card in hand.cards)]
    rng.shuffle(pool)
    for hand in rivals:
        hand.cards = tuple(sorted(pool.pop() for _ in hand.cards))
    s.discards.cards = tuple(sorted(known + [pool.pop() for _ in unknown]))
    s.discards.memory = tuple(each for each in s.discards.memory if each[1] >> viewer & 1)
    s.deck.cards = tuple(pool)


def outward(s, viewer, mover, move):
    return "discard" if move.verb == "discard" else move


def remembered(truth, sample, viewer):
    assert not Counter(truth.discards.known_to(viewer)) - Counter(sample.discards.cards)
    if viewer != SPECTATOR:
        assert sample.players[viewer].hand.cards == truth.players[viewer].hand.cards
    held_longer = 0  # since before the last shuffle, so not among the cards seen going into it
    copies = Counter(truth.box.deck) - Counter(truth.recycled_for(viewer))
    in_hands = Counter()
    for seat, player in enumerate(sample.players):
        if seat != viewer:
            held_longer += max(0, len(player.hand) - player.drawn)
            in_hands.update(player.hand.cards)
    assert (in_hands & copies).total() >= held_longer
    for slot, region in enumerate(truth.board.region_of_slot):
        if region != NONE and not truth.face_down >> slot & 1:
            assert sample.tokens.cards[slot] == truth.tokens.cards[slot]


def holdings(s):
    held = {}
    for seat, player in enumerate(s.players):
        names = s.faction(seat).names
        things = dict(zip(("Food", "Ore", "Mana"), player.resources, strict=True))
        army, battle = player.fielded, s.battle
        paying = s.agenda and isinstance(s.agenda[-1], Payment) and s.agenda[-1].seat == seat
        if battle and battle.stage == "payment" and battle.involves(seat) and not paying:
            army -= battle.side(seat).sacrificed  # logged when paid, and removed later
        things |= {name: number_of(army, kind) for kind, name in enumerate(names)}
        things |= {"VP": player.vp, "level": player.level, "built": player.buildings}
        things |= {"drew|discarded|cast|Scribed": len(player.hand)}
        held |= {(seat, f"{thing}|founded|left the game"): n for thing, n in things.items()}
    return held


SUBJECT = Subject(
    "heroes", invariants, twin, progress, outward, remembered, pages=False, holdings=holdings
)
