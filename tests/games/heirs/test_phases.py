"""Set-up, the phases around the actions, and the end."""

from collections import Counter

import pytest

import petteia
from petteia.engine import NONE, bits
from petteia.testing import play_out, position
from tests.games.heirs.positions import MIL, Position


@pytest.mark.parametrize("players", range(2, 7))
def test_setup(players):
    game = petteia.new("heirs", players=players, seed=players)
    for seat in reversed(range(players)):
        assert game.to_move == (seat,)
        assert len(game.legal_moves(seat)) == 8 - players + seat
        stills = game.watch(seat, game.legal_moves(seat)[0])
    s = stills[0]._state
    box, board = s.box, s.box.board
    numbers = [[box.cards[card].number for card in stack] for stack in s.stacks if stack]
    assert sorted(numbers) == [[1]] * 2 * max(3, players) + [[8]] * (players == 2)
    assert s.precepts.bit_count() == (2 if players == 2 else 0)
    for player in s.players[1:]:
        assert len(set(player.hand.cards)) == 3
        assert sorted(box.cards[card].number for card in player.hand.cards) == [2, 2, 5]
        assert player.bank == [2, 2, 2, 3]
    assert (position(game).tranquility, box.card_ids[s.adversity]) == (0, "olympics")
    sizes = Counter(card.deck for card in box.cards for _ in range(card.copies))
    assert [sizes[deck] for deck in range(6)] == [20, 20, 20, 20, 82, 20]

    starts = max(3, players)
    coast = [f"{letter}{i + 1}" for letter in "bc" for i in range(starts)]
    pairs = {frozenset((a, b)) for a in coast for b in coast if a != b}
    for i in range(1, starts + 1):
        pairs |= {frozenset((f"{a}{i}", f"{b}{i}")) for a, b in ("pl", "pr", "lc", "rc", "rb")}
        pairs.add(frozenset((f"b{i}", f"l{i % starts + 1}")))
    ids = board.territory_ids
    near = {frozenset((id, ids[b])) for a, id in enumerate(ids) for b in bits(board.adjacent[a])}
    assert near == pairs


def test_the_first_round_is_tranquil_and_the_second_is_not():
    game = petteia.new("heirs", players=3, seed=2)
    for _ in play_out(game, ["random"]):
        if position(game).round == 2:
            break
    kinds = [event.kind for event in game.log(None)]
    turns = [i for i, kind in enumerate(kinds) if kind == "turn_began"]
    assert [kinds[i + 1] == "faced" for i in turns[:3]] == [True, False, False]
    assert kinds[turns[3] + 1 : turns[3] + 3] == ["tranquility_ended", "faced"]


def test_a_failure_with_no_top_tyrant_strikes_the_acropolis_and_allows_no_quell():
    x = Position().monument(0, "colossus", "p1a").put("l1", tyrant=0, emissary=1)
    x.put("p1c", emissary=2).roll(1).face("overreach")
    assert (x.moves, x.rule("revolt p1a")) == (["revolt p1b", "revolt p1c"], "ADV-6")
    assert x.rule("revolt l1") == "ADV-5"
    x.play("revolt p1b")
    assert (x.kind, x.revolt("p1b"), x.officials("p1")) == ("actions", True, (0, None, None))


def test_a_second_revolt_takes_nothing_from_a_lone_archon():
    x = Position().put("p1a", revolt=True).roll(1).face("overreach").play("revolt p1b")
    assert (x.kind, x.revolt("p1a"), x.s.supply(0)) == ("actions", True, 6)


def test_quelling_needs_connection_and_a_store_both_owned_and_controlled():
    x = Position().fund(0, 0, 0, 0, 0).put("p1a", "temple-1", revolt=True, cul=1)
    x.put("l1", "agora-1", treasurer=0, eco=1).put("r1", "agora-1", tyrant=0, treasurer=1, eco=1)
    x.put("p3a", revolt=True).put("c1", emissary=1).put("b1", emissary=1).put("b3", emissary=1)
    x.put("c2", tyrant=0, revolt=True).face("wise_counsel")
    rules = [x.rule(f"quell {id}") for id in ("c2", "p3a", "l1")]
    assert (x.moves, rules) == (["quell p1a", "pass"], ["CONN-2", "ADV-7", "ADV-7"])
    x.play("quell p1a")
    assert (x.kind, x.revolt("p1a"), x.store("p1a")) == ("actions", False, (0, 0, 0, 0))


def test_covered_and_cut_off_cards_produce_coloured_first_and_unowned_do_not():
    x = Position().put("c2", "oracle-8", "shipyard-3", "farmer-3", tyrant=0, emissary=1)
    x.put("l1", "shipyard-3").put("p2a", "shipyard-3").roll(3, 5).start("production")
    assert x.play("colour economic").store("c2") == (1, 0, 0, 1)
    assert x.store("l1") == x.store("p2a") == (0, 0, 0, 0)


def test_the_discard_phase():
    x = Position().give(0, "raid", "raid", "omen", "sack", "bribe").put("c1", revolt=True)
    x.put("c2", tyrant=1, revolt=True).start("discard")
    assert x.rule("discard campaign") == "DISC-1"
    x.play("discard raid", "discard omen")
    assert (x.kind, x.hand()) == ("income", ["bribe", "raid", "sack"])
    assert (x.revolt("c1"), x.revolt("c2")) == (False, True)


def test_consolidation_redirects_but_not_back_and_skips_tokens():
    x = Position().fund(0, 4, 4, 4, 4).put("p1a", "garrison-1", "garrison-2", mil=2)
    x.put("p1b", "oracle-8").put("l1", "temple-1", tyrant=0, revolt=True, cul=1)
    x.start("consolidation")
    assert (x.moves, x.rule("open l1")) == (["open p1a", "done"], "CSL-1")
    x.play("open p1a", "take military")
    assert (x.kind, x.store("p1a"), x.store("p1b")) == ("income", (1, 0, 0, 0), (1, 0, 0, 0))


def test_a_focus_draws_even_when_the_influence_is_lost():
    x = Position().polis(0, "sparta").fund(0, 4, 4, 4, 4).start("consolidation")
    x.play("income military cultural")
    assert (len(x.hand()), x.bank()[MIL]) == (2, 4)


@pytest.mark.parametrize(
    ("pieces", "tokens"),
    [
        ({"id": "p1b", "emissary": 1}, 3),
        ({"id": "r1", "tyrant": 0, "revolt": True}, 3),
        ({"id": "r1", "tyrant": 0, "emissary": 1}, 2),
    ],
)
def test_what_stalls_a_monument(pieces, tokens):
    x = Position().monument(0, "colossus", "p1a").put("l1", tyrant=0).put(**pieces)
    assert x.start("resolution").s.players[0].activation == tokens


def test_a_monument_without_a_top_official_is_lost():
    x = Position().monument(0, "colossus", "p1a", 0).put("l1", tyrant=0, emissary=1)
    x.put("p2a", emissary=0).start("resolution")
    assert (x.glory[0], x.s.players[0].monument) == (1, NONE)


def test_a_neutral_precept_outranks_nobody_for_glory():
    assert Position(2).put("l3", tyrant=0, emissary=NONE).start("resolution").glory[0] == 2


def ended(x, *glory):
    for player, number in zip(x.s.players, glory, strict=True):
        player.glory = number
    x.s.pool = 1
    return x.start("resolution", seat=len(glory) - 1).game.result


def test_the_round_is_played_out_and_glory_outlasts_the_pool():
    x = Position().put("l1", tyrant=0)
    x.s.pool = 1
    x.start("resolution")
    assert (x.s.ending, x.glory[0], x.s.pool, x.s.active) == (True, 2, 0, 1)
    for _ in play_out(x.game, ["easy"]):
        pass
    assert (x.s.round, x.s.active) == (2, 2)


def test_ties_favour_the_later_seat_and_winners_share_first_place():
    x = Position(5)
    result = ended(x, 30, 20, 20, 5, 9)
    assert (result.winners, result.places) == ((0, 2), (1, 3, 1, 5, 4))
    assert x.log()[-2:] == [
        "Seat 0 won with 30 glory",
        "Seat 2 won with 20 glory, being later in turn order",
    ]


@pytest.mark.parametrize(
    ("tokens", "rival_tyrant", "winners"), [(0, None, (0, 3)), (1, None, (2, 3)), (0, 1, (2, 3))]
)
def test_a_monument_wins_only_activated_and_outright(tokens, rival_tyrant, winners):
    x = Position(4).monument(0, "colossus", "p1a", tokens).put("l1", tyrant=0)
    assert ended(x.put("l2", tyrant=rival_tyrant), 1, 10, 20, 30).winners == winners
