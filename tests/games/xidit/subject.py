"""Xidit's invariants and its secrets, for the conformance suite."""

from collections import Counter

from petteia.engine import KNOWN, NONE
from petteia.games.xidit.rules.threat import RemoveThreat
from petteia.games.xidit.terms import UNITS
from petteia.testing import Subject


def invariants(s):
    _pieces(s)
    _tiles(s)
    titans = [titan for pile in s.titan_piles for titan in pile.cards]
    assert sorted([*titans, *s.slain]) == list(range(6))
    assert set(s.raging) <= {pile.cards[0] for pile in s.titan_piles if pile.cards}
    assert s.awakenings or not (s.raging or s.slain)
    assert s.first == (s.year - 1) % s.box.seats
    assert bool(s.dummy) == (s.box.seats == 3)
    if s.dummy and not any(isinstance(step, RemoveThreat) for step in s.agenda):
        assert sum(s.dummy) == min(s.threats_defeated, 30)
    if s.result:
        assert (s.year, s.orders_begun, len(s.census)) == (s.box.years, 6 * s.box.seats, 5)
        assert len(set(s.result.places)) == s.box.seats
        assert len(s.result.winners) == 1 or (s.dummy and sorted(s.result.places) == [2, 3, 4])


def _pieces(s):
    on_tiles = Counter(unit for units in s.recruits.values() for unit in units)
    for unit, total in enumerate((18, 16, 14, 12, 10)):
        counts = [s.barracks[unit], on_tiles[unit], *(player.units[unit] for player in s.players)]
        assert min(counts) >= 0
        assert sum(counts) == total
    assert set(s.guilds) <= set(s.box.board.cities)
    for seat, player in enumerate(s.players):
        heights = [height for owner, height in s.guilds.values() if owner == seat]
        assert all(1 <= height <= 4 for height in heights)
        assert not player.held or set(heights) <= {4}
        assert min(player.bards, player.stories, player.held, player.gold) >= 0
        assert player.bards + sum(player.sung) == 20
        assert player.stories + player.held + sum(heights) == 15
        assert not player.beat_threat & player.beat_titan
        assert player.city in s.box.board.cities or (player.city, s.phase) == (NONE, "start")


def _tiles(s):
    queues = [s.next_recruitment, s.next_threat, *s.recruitment_pile.cards, *s.threat_pile.cards]
    tiles = [*s.recruits, *s.threats, *queues, *s.recruitment_discard, *s.threat_discard]
    assert tuple(sorted(tiles)) == s.box.board.cities
    assert len(s.recruits) == len(s.threats) == 5
    assert s.recruitment_pile.cards or not s.threat_discard
    assert s.threat_pile.cards or not s.recruitment_discard
    assert {*s.recruitment_pile.backs[:1], *s.threat_pile.backs[:1]} <= {KNOWN}
    for city, units in s.recruits.items():
        listed = iter(s.box.tiles[city].recruits)
        assert all(unit in listed for unit in units)  # a subsequence, so weakest first too


def progress(before, after):
    assert after.assessments == before.assessments
    assert after.year - before.year in (0, 1)
    assert all(old <= new for old, new in zip(before.dummy, after.dummy, strict=True))
    for city, (owner, height) in before.guilds.items():
        assert after.guilds[city][0] == owner
        assert after.guilds[city][1] >= height
    for old, new in zip(before.players, after.players, strict=True):
        assert new.gold >= old.gold
        assert all(a <= b for a, b in zip(old.sung, new.sung, strict=True))


def check_log(game):
    """Follow the public log as a watcher would: it must give every route and every holding."""
    s = game.view(None).state
    cities, units = {}, [Counter() for _ in s.players]
    gold, orders, deeds, bards = Counter(), Counter(), Counter(), Counter()
    year = censuses = 0
    for event in game.log(None):
        kind, facts = event.kind, event.args
        if kind == "year_began":
            year = facts[0]
        elif kind == "census_began":
            censuses += 1
        elif kind == "started":
            cities[facts[0]] = facts[1]
        elif kind == "moved":
            assert s.box.board.exits[cities[facts[0]]][facts[2]] == facts[1]
            cities[facts[0]] = facts[1]
        elif kind == "recruited":
            units[facts[0]][facts[3]] += 1
        elif kind == "paid":
            units[facts[0]].subtract(facts[2])
        elif kind == "gained_gold":
            gold[facts[0]] += facts[2]
        elif kind == "placed_bards":
            bards[facts[:2]] += facts[2]
        if kind in ORDER_EVENTS:
            orders[facts[0]] += 1
            deeds[kind, facts[0], cities[facts[0]], year] += 1
    assert censuses == 3
    for (kind, *where), times in deeds.items():
        assert times == 1 or kind not in ("recruited", "defeated_titan")
        assert kind != "defeated_titan" or ("defeated_threat", *where) not in deeds
    for seat, player in enumerate(s.players):
        assert orders[seat] == 6 * s.box.years
        assert (cities[seat], gold[seat]) == (player.city, player.gold)
        assert [units[seat][unit] for unit in range(5)] == player.units
        assert tuple(bards[seat, i] for i in range(len(player.sung))) == player.sung


ORDER_EVENTS = {
    "acted_in_vain",
    "cleared_tile",
    "declined_titans",
    "defeated_threat",
    "defeated_titan",
    "found_no_road",
    "moved",
    "recruited",
    "waited",
}


def _buried(pile):
    return [i for i, back in enumerate(pile.backs) if back != KNOWN]


def twin(s, viewer, rng):
    """Swap buried tiles. One seen going into the threat pile cannot be in the other."""
    if s.result:
        return
    piles = [list(s.recruitment_pile.cards), list(s.threat_pile.cards)]
    places = [(0, i) for i in _buried(s.recruitment_pile)]
    places += [(1, i) for i in _buried(s.threat_pile)]
    for _ in range(3 * len(places)):
        (a, i), (b, j) = rng.choice(places), rng.choice(places)
        if a == b or not {piles[a][i], piles[b][j]} & set(s.shuffled_in):
            piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
    s.recruitment_pile.cards, s.threat_pile.cards = map(tuple, piles)


def remembered(truth, sample, viewer):
    for real, drawn in zip(truth.players, sample.players, strict=True):
        for name in ("units", "gold", "bards", "stories", "held", "sung"):
            assert getattr(real, name) == getattr(drawn, name)
    for name in ("recruitment_pile", "threat_pile"):
        real, drawn = getattr(truth, name), getattr(sample, name)
        for i in set(range(len(real))) - set(_buried(real)):
            assert real.cards[i] == drawn.cards[i]
    watched = set(truth.shuffled_in)
    assert watched & set(truth.threat_pile.cards) == watched & set(sample.threat_pile.cards)
    assert [p.cards for p in truth.titan_piles] == [p.cards for p in sample.titan_piles]


def holdings(s):
    held = {}
    for seat, player in enumerate(s.players):
        held |= {(seat, unit): n for unit, n in zip(UNITS, player.units, strict=True)}
        held |= {(seat, "gold"): player.gold, (seat, "bard"): player.sung}
        held[seat, "story|stories"] = player.stories, player.held
    return held


SUBJECT = Subject(
    "xidit", invariants, twin, progress, remembered=remembered, pages=False, holdings=holdings
)
