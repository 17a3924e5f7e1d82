"""The invariants and secrets of Heirs of Prometheus, for the conformance suite."""

from collections import Counter

from petteia.engine import KNOWN, NONE, SPECTATOR, bits, only
from petteia.engine.game import resumed
from petteia.games.heirs.cards import (
    ADVERSITY,
    COLOURS,
    DEVELOPMENT,
    OPENING_BUILDING,
    OPENING_TRADESMAN,
)
from petteia.games.heirs.rules.draft import Draft
from petteia.testing import Subject, snapshot

BETWEEN_ACTIONS = ("actions", "income", "open_district")


def invariants(s):
    _officials(s)
    _seats(s)
    if s.round:
        _cards(s)
    if s.contention:
        _contention(s, s.contention)
    if s.result or s.agenda[-1].kind in BETWEEN_ACTIONS:
        _districts(s)
        assert not s.played
        assert s.contention is None
        assert s.offer is None
    assert not s.acted & s.may_act
    if s.phase == "consolidation":
        assert not s.players[s.active].truces
        assert not s.revolts & ~s.controlled
    if s.result:
        assert s.pool == 0
        assert s.active == s.box.seats - 1
        assert s.round <= s.box.glory_pool / s.box.seats
        assert len(s.result.winners) == s.box.seats // 2
    else:
        assert 1 <= len(s.agenda[-1].moves(s)) <= 60


def _cards(s):
    held = [player.hand.cards for player in s.players] + [deck.cards for deck in s.decks]
    cards = Counter(sum([*held, *s.stacks, *s.discards, s.played], ()))
    assert cards == {number: card.copies for number, card in enumerate(s.box.cards)}


def _officials(s):
    board = s.box.board
    masks = [[0, 0, 0, 0] for _ in s.players]
    for territory, districts in enumerate(board.districts_in):
        here = s.controller[territory], s.treasurer[territory], s.emissary[territory]
        seats = [seat for seat in here if seat != NONE]
        assert len(set(seats)) == len(seats)
        for type, seat in enumerate(here):
            if seat != NONE:
                masks[seat][type] |= 1 << territory
        precept, revolt = s.precepts >> territory & 1, s.revolts >> territory & 1
        assert precept + revolt == (s.token_at[territory] in districts)
        assert (here[1] != NONE) == (s.treasurer_at[territory] in districts)
        assert (here[0] != NONE) == s.controlled >> territory & 1
        assert precept or here[2] == NONE
        if precept and here[2] == NONE:
            assert s.box.seats == 2
            assert board.territory_ids[territory] in ("l3", "r3")
        for district in districts:
            owner = here[1] if s.treasurer_at[territory] == district else here[0]
            if owner != NONE:
                masks[owner][3] |= 1 << district
    for seat, player in enumerate(s.players):
        assert masks[seat] == [player.controls, player.treasurers, player.emissaries, player.owned]
        assert s.controller[board.homes[seat]] == seat
        assert 0 <= s.supply(seat) <= 6


def _seats(s):
    box = s.box
    assert s.pool == max(0, box.glory_pool - sum(player.glory for player in s.players))
    monuments = [player.monument for player in s.players if player.monument != NONE]
    assert len(set(monuments)) == len(monuments) <= box.winners
    for seat, player in enumerate(s.players):
        assert 0 <= min(player.bank) <= max(player.bank) <= 4
        assert player.glory == sum(player.glory_by)
        assert not player.truces >> seat & 1
        backs = [box.backs[card] for card in player.hand.cards]
        assert backs.count(OPENING_BUILDING) >= player.opening[0]
        assert backs.count(OPENING_TRADESMAN) >= player.opening[1]
        if player.monument != NONE:
            site = player.monument_at
            assert site in box.board.districts_in[box.board.homes[seat]]
            assert not (s.stacks[site] or s.has_treasurer(site) or s.has_token(site))
            assert 0 <= player.activation <= 3


def _contention(s, c):
    assert s.tranquility == NONE
    assert not c.sides[0] & c.sides[1]
    for seat, influence in enumerate(c.tiles):
        principal = seat == c.challenger or c.defenders >> seat & 1
        assert 0 <= influence <= (c.limits[seat] if principal else sum(c.sides) >> seat & 1)
    for seat in bits(c.sides[0]):
        assert not s.truce_partners(seat) & c.sides[1]


def _districts(s):
    for district, (stack, store) in enumerate(zip(s.stacks, s.stores, strict=True)):
        cards = [s.box.cards[card] for card in stack]
        buildings = [card.colour for card in cards if card.building]
        assert len(cards) <= 3
        assert all(card.building for card in cards[: len(buildings)])
        assert buildings or not (cards or s.has_treasurer(district))
        assert len(set(buildings) - {NONE}) <= 1
        assert min(store) >= 0
        assert sum(store) <= len(buildings)
        odd = sum(units for colour, units in enumerate(store) if colour not in buildings)
        assert odd <= buildings.count(NONE)


def progress(before, after):
    for old, new in zip(before.players, after.players, strict=True):
        assert new.glory >= old.glory
    if before.round and before.active != after.active:
        assert after.players[before.active].glory > before.players[before.active].glory
    elif before.round:
        assert not after.may_act & ~before.may_act
        assert after.acted & ~before.acted & ~before.may_act == 0
        if before.phase in ("actions", "discard") and after.phase == "consolidation":
            assert len(after.players[after.active].hand) <= after.hand_limit


def twin(s, viewer, rng):
    """Swap each card that the viewer cannot place for one that looks the same from behind."""
    box = s.box
    decks = [list(deck.cards) for deck in s.decks]
    for seat, player in enumerate(s.players):
        if seat == viewer:
            continue
        hand = player.hand
        known = hand.known_to(viewer)
        others = list((Counter(hand.cards) - Counter(known)).elements())
        for i, card in enumerate(others):
            deck = decks[box.decks[card]]
            first = int(box.decks[card] == DEVELOPMENT)
            alike = [j for j in range(first, len(deck)) if box.backs[deck[j]] == box.backs[card]]
            if alike:
                j = rng.choice(alike)
                others[i], deck[j] = deck[j], card
        hand.cards = tuple(sorted(known + others))
        keep = only(viewer) | only(SPECTATOR)
        hand.memory = tuple((card, sure) for card, sure in hand.memory if sure & keep)
    for pile, cards in zip(s.decks, decks, strict=True):
        shown = pile.backs.count(KNOWN)
        pile.cards = (*cards[:shown], *rng.sample(cards[shown:], len(cards) - shown))
    offer = s.offer
    if offer and offer.card is not None and viewer not in (offer.proposer, offer.partner):
        hand = s.players[offer.proposer].hand.cards
        s.offer = offer.with_card(
            rng.choice([card for card in hand if box.decks[card] == box.decks[offer.card]])
        )
    if isinstance(s.agenda[-1], Draft) and s.agenda[-1].seat != viewer:
        s.agenda[-1] = s.agenda[-1].menu


def outward(s, viewer, mover, move):
    """Nothing of a half-made choice; all of a whole one, but for cards traded between others."""
    step = s.agenda[-1]
    game = resumed(s.copy(), False)
    game.play(mover, move)
    after = game._state
    if after.agenda and isinstance(after.agenda[-1], Draft):
        return "choosing"
    if step.kind == "give_card" and viewer != s.offer.proposer:
        return "giving"
    if step.kind == "ask_colour" and viewer != step.offer.partner and after.offer.card is not None:
        return snapshot(after.offer.with_card(s.box.decks[after.offer.card]))
    return snapshot(step), move


def remembered(truth, sample, viewer):
    box = truth.box
    for real, drawn in zip(truth.players, sample.players, strict=True):
        assert not Counter(real.hand.known_to(viewer)) - Counter(drawn.hand.cards)
        decks = [Counter(box.decks[card] for card in each.hand.cards) for each in (real, drawn)]
        assert decks[0] == decks[1]
    assert sample.decks[DEVELOPMENT].cards[:1] == truth.decks[DEVELOPMENT].cards[:1]
    assert sorted(sample.decks[ADVERSITY].cards) == sorted(truth.decks[ADVERSITY].cards)


def holdings(s):
    held = {}
    for seat, player in enumerate(s.players):
        held |= {(seat, colour): n for colour, n in zip(COLOURS, player.bank, strict=True)}
        held[seat, "glory"] = player.glory
        held[seat, "drew|discarded|played|gave|developed|expanded"] = len(player.hand)
        held[seat, "tyrant|treasurer|emissary"] = player.officials()
        held[seat, "truce"] = player.truces
        held[seat, "consecrated|gave up"] = player.monument
    for id, store, stack in zip(s.box.board.district_ids, s.stores, s.stacks, strict=True):
        held |= {(id, colour): n for colour, n in zip(COLOURS, store, strict=True)}
        held[id, "dealt|developed|expanded|lost"] = len(stack)
    return held


SUBJECT = Subject(
    "heirs", invariants, twin, progress, outward, remembered, pages=False, holdings=holdings
)
