"""Concordia's invariants (INV-1 to INV-10) and its secrets, for the conformance suite."""

from collections import Counter

from petteia.engine import NONE, bits
from petteia.games.concordia.board import LAND, SEA
from petteia.games.concordia.box import SALT
from petteia.games.concordia.rules.turn import PlayCard
from petteia.games.concordia.scoring import wealth
from petteia.testing import Subject


def invariants(s):
    box, board = s.box, s.box.board
    on_lines = []
    for player in s.players:
        assert player.houses.bit_count() <= 15
        assert player.houses >> board.capital == 0
        kinds = [board.kind_at[place] for place in player.colonists]
        for kind in (LAND, SEA):
            assert kinds.count(kind) >= 1
            assert kinds.count(kind) + player.stored[kind] == 3
        assert min(*player.goods, *player.stored, player.coins, s.room(player)) >= 0
        for place, kind in zip(player.colonists, kinds, strict=True):
            if place < board.lines:
                on_lines.append(place)
            else:
                city = board.city_at(place)
                assert city >= board.capital or player.houses >> city & 1
                assert board.lines_from[city][kind]
    assert not s.occupied & board.no_stop
    assert len(set(on_lines)) == len(on_lines)
    assert s.occupied == sum(1 << line for line in on_lines)

    unsold = [card for card in s.row + s.deck.cards if card != NONE]
    owned = [face for player in s.players for face in player.hand + player.pile]
    in_use = [box.face_of[i] for i, card in enumerate(box.cards) if card.stack <= box.seats]
    assert len(in_use) == {2: 15, 3: 21, 4: 26, 5: 30}[box.seats]
    assert len(set(unsold)) == len(unsold)
    everything = owned + [box.face_of[card] for card in unsold]
    assert Counter(everything) == Counter(in_use + list(box.starting_hand) * box.seats)

    _check_cities(s)
    if box.forum:
        _check_forum(s)
    assert 0 <= s.magnus < box.seats

    if s.result or isinstance(s.agenda[-1], PlayCard):
        for player in s.players:
            assert "tribune" in [box.faces[face].action for face in player.hand]
        assert NONE not in s.row + s.forum
        assert len(s.row) == min(7, len(unsold))
        stacks = [box.cards[card].stack for card in unsold]
        assert stacks == sorted(stacks)
        full = any(player.houses.bit_count() == 15 for player in s.players)
        assert (s.concordia != NONE) == (full or not s.row)


def _check_cities(s):
    box, board = s.box, s.box.board
    made = Counter(
        (city.letter, box.goods[good])
        for city, good in zip(board.data.cities, s.city_goods, strict=True)
    )
    expected = Counter()
    for letter in {letter for letter, _ in made}:
        expected.update({(letter, good): n for good, n in box.data.city_tokens[letter].items()})
        extra = board.data.extra_tokens.get(letter)
        if box.salt or extra:
            expected[letter, "salt" if box.salt else extra] += 1
        if box.salt and not extra:
            expected[letter, box.salt.replaces_tokens[letter]] -= 1
    assert made == expected
    for province, marker in enumerate(s.markers):
        goods = [g for city, g in enumerate(s.city_goods) if board.province_of[city] == province]
        if not board.free_bonus >> province & 1:
            assert box.prices[marker] == max(box.prices[good] for good in goods if good != SALT)
        assert marker != SALT
        assert (marker == NONE) == (board.free_bonus >> province & 1 and not s.is_spent(province))


def _check_forum(s):
    held = [tile for player in s.players for tile in bits(player.tiles)]
    places = [*held, *s.forum, *s.tile_stack.cards, *bits(s.discarded_tiles)]
    places = sorted(tile for tile in places if tile != NONE)
    if s.round:
        assert places == list(range(27))
        assert not s.discarded_tiles & ~s.box.citizens
        assert all(player.tiles & ~s.box.citizens for player in s.players)
        assert len(s.forum) == 4 or not (s.tile_stack.cards or s.result) or s.discarded_tiles
    else:
        assert sorted([*places, *s.agenda[-1].dealt]) == list(range(13))


def progress(before, after):
    assert after.city_goods == before.city_goods
    assert before.concordia in (NONE, after.concordia)
    for old, new in zip(before.players, after.players, strict=True):
        assert old.houses & ~new.houses == 0
        assert len(new.colonists) >= len(old.colonists)
        assert not Counter(old.hand + old.pile) - Counter(new.hand + new.pile)
        assert not old.tiles & ~new.tiles & ~after.box.citizens
    trading = after.agenda and before.agenda[-1].kind == after.agenda[-1].kind == "trade"
    seller = before.players[before.active]
    if trading and not seller.tiles and not seller.salt():
        seat = before.active
        assert wealth(after, after.players[seat]) == wealth(before, before.players[seat])


def holdings(s):
    held = {}
    for seat, player in enumerate(s.players):
        held |= {(seat, good): n for good, n in zip(s.box.goods, player.goods, strict=True)}
        held |= {(seat, "coin"): player.coins, (seat, "built"): player.houses}
        held[seat, "bought"] = len(player.hand + player.pile)
        held |= {(seat, tile.name): player.tiles >> i & 1 for i, tile in enumerate(s.box.tiles)}
    return held


def twin(s, viewer, rng):
    cards = sorted(s.deck.cards, key=lambda card: (s.box.cards[card].stack, rng.random()))
    s.deck.cards = tuple(cards)
    s.tile_stack.cards = tuple(rng.sample(s.tile_stack.cards, len(s.tile_stack)))


SUBJECT = Subject("concordia", invariants, twin, progress, holdings=holdings)
