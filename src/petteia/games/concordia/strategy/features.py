"""A position as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE
from petteia.engine.strategy import names
from petteia.games.concordia import scoring
from petteia.games.concordia.box import GODS, SALT, Box
from petteia.games.concordia.components import EFFECTS
from petteia.games.concordia.rules.actions import repeated_card
from petteia.games.concordia.rules.mercator import BuyStartingGoods
from petteia.games.concordia.rules.prefect import cash_on_markers
from petteia.games.concordia.rules.turn import PlayCard
from petteia.games.concordia.state import State
from petteia.games.concordia.strategy.holdings import (
    ACTIONS,
    ARCHITECT,
    COLONIST,
    CONSUL,
    DIPLOMAT,
    MAGISTER,
    MERCATOR,
    PREFECT,
    SENATOR,
    Holdings,
    actions_by_face,
    holdings_of,
)
from petteia.games.concordia.strategy.valuation import cards_dealt, tiles_worth

MARS: Final = GODS.index("mars")
GOODS: Final = ("brick", "food", "tool", "wine", "cloth")

# In the order of a row. `x_to_4` is min(x, 4). Give a feature a new name if its meaning changes.
NAMES: Final = (
    *names("left points playing seats ending cards_left_to_8 unbuilt_to_5"),
    *names("wait active magnus magnus_wait"),
    # stores
    *names("coins coins_to_4 coins_to_9 coins_to_16 wealth_to_25"),
    *names("room_to_2 room_to_5 played hand_to_3"),
    *names("{} {}_to_1 {}_to_2", GOODS),
    *names("holds_{}", ACTIONS[1:MAGISTER]),
    *names("architects_held prefects_held mercator_wealth"),
    *names("can_recruit tribune_recruit colonist_recruit"),
    # production
    *names("best_province prefect_province fresh_output richest_province prefect_cash"),
    *names("specialists_ready specialists_output"),
    # building
    *names("sites_beside sites_near sites_far empty_sites new_provinces new_goods"),
    *names("stocked_houses affordable_houses house_points"),
    *names("architect_houses architect_points architect_stocked architect_ends"),
    # market
    *names("affordable_cards best_card row_points senator_cards senator_best"),
    *names("senator_second consul_best senator_ends"),
    # growth
    *names("favour_{}", GODS[1:5]),
    *names("cards_of_{}", GODS[:6]),
    *names("owned_{}", ACTIONS[1:MAGISTER]),
    *names("houses"),
    *names("houses_of_{}", GOODS),
    *names("stored_pairs minerva_rate points_in_play"),
    # options; all 0 in the base game
    *names("salt salt_houses favour_venus cards_of_venus magister_ready half_full_provinces"),
    *names("tiles_worth citizens forum_reach"),
    *names("tile_{}", EFFECTS),
    # the next turns
    *names("financed_houses financed_points mercator_architect could_end senator_pair"),
    *names("card_pair copied_output hand unbuilt cards_a_seat card_rate coming_card_points"),
    *names("coming_colonist_points ending_lead"),
)
NO_OPTIONS: Final = [0.0] * (NAMES.index("financed_houses") - NAMES.index("salt"))


def at_rest(s: State) -> bool:
    return isinstance(s.agenda[-1], (PlayCard, BuyStartingGoods))


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(s.box.seats)]


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        box = s.box
        self.s = s
        self.actions: list[int] = actions_by_face(box)
        self.built = tuple([player.houses for player in s.players])
        self.cards = len(s.deck.cards) + len(s.row)
        self.unbuilt = box.houses - max([cities.bit_count() for cities in self.built])
        cards, houses = self.cards / max(1, cards_dealt(box)), self.unbuilt / box.houses
        self.left = 0.0
        if s.concordia == NONE:
            self.left = 0.08 + 0.92 * (0.75 * min(cards, houses) + 0.25 * max(cards, houses))
        self.cash = cash_on_markers(s)
        self.holdings = [holdings_of(s, player) for player in s.players]
        self.has_options = not (box.salt is None and box.venus is None and box.forum is None)

    def row(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        player, holdings = s.players[seat], self.holdings[seat]
        ending = s.concordia != NONE
        points = holdings.points + (box.data.scoring.concordia_card if s.concordia == seat else 0)
        tiles = tiles_worth(s, player, self.left) if player.tiles else 0.0
        wait = (seat - s.active) % box.seats
        playing = not ending or wait < (s.concordia - s.active) % box.seats
        row: list[float] = [self.left, points + tiles, playing, box.seats, ending]
        row += [min(self.cards, 8), min(self.unbuilt, 5)]
        if not playing:  # what a seat could yet do counts for nothing after its last turn
            return row + [0.0] * (len(NAMES) - len(row))
        row += [wait / box.seats, wait == 0, s.magnus == seat]
        row.append((s.magnus - seat) % box.seats / box.seats)
        usable, copied_output = holdings.actions, 0
        if usable >> DIPLOMAT & 1:
            for other in s.players:
                if other is not player and other.pile:
                    usable |= self.actions[other.pile[-1]]
                    good = box.faces[other.pile[-1]].good
                    if good >= 0:
                        copied_output = max(copied_output, holdings.estate.yields[good])
        magister = holdings.actions >> MAGISTER & 1
        repeated = repeated_card(box, player.pile) if magister else NONE
        if repeated != NONE:
            usable |= self.actions[repeated]
        mercator, prefect = usable >> MERCATOR & 1, usable >> PREFECT & 1
        architect, senator = usable >> ARCHITECT & 1, usable >> SENATOR & 1
        recruit = holdings.recruit
        row += holdings.stores
        row += [mercator * min(holdings.wealth, 30), recruit, recruit * len(player.pile)]
        row.append(recruit & usable >> COLONIST)
        best, fresh, richest = holdings.prospects.production(s, s.magnus == seat)
        row += [best, best * prefect, fresh, richest, self.cash * prefect]
        row += [holdings.specialists_ready, holdings.specialists_output]
        building, market = holdings.building(s, self.built), holdings.market(s)
        row += building.sites
        row += building.with_architect if architect else [0.0] * len(building.with_architect)
        cards = min(market.affordable, 2)
        row += [min(market.affordable, 3), market.best, market.offered, senator * cards]
        row += [senator * market.best, senator * market.second]
        row += [(usable >> CONSUL & 1) * market.bargain, senator * (self.cards <= cards)]
        row += [0.0] * len(holdings.growth) if ending else holdings.growth
        row += self._options(holdings, repeated != NONE, tiles) if self.has_options else NO_OPTIONS
        if ending:
            return row + [0.0] * (len(NAMES) - len(row))
        row += [building.financed, building.financed_points]
        row += [mercator * architect * building.financed, building.could_end]
        row += [senator * market.pair, market.pair, copied_output, len(player.hand)]
        rate, share = sum(holdings.estate.favours[1:5]), self.cards / box.seats
        row += [box.houses - player.houses.bit_count(), share, rate, rate * share]
        row.append(self.left * holdings.estate.cards_of[MARS] * sum(player.stored))
        can_end = (senator and self.cards <= cards) or (architect and building.with_architect[-1])
        row.append(self._lead(seat) if can_end else 0.0)
        return row

    def _lead(self, seat: int) -> float:
        rivals = [each.points for other, each in enumerate(self.holdings) if other != seat]
        return max(-20, min(20, self.holdings[seat].points - max(rivals)))

    def _options(self, holdings: Holdings, magister: bool, tiles: float) -> list[float]:
        s, player, estate = self.s, holdings.player, holdings.estate
        box = s.box
        row: list[float] = [player.salt(), 0, 0, estate.cards_of[scoring.VENUS], magister, 0, tiles]
        if box.salt is not None:
            row[1] = estate.houses_of[SALT]
        if box.venus is not None:
            built = [(player.houses & cities).bit_count() for cities in box.board.cities_in]
            row[2], row[5] = estate.favours[scoring.VENUS], built.count(box.venus.houses_needed - 1)
        return row + _forum(box, player.tiles, len(player.pile))


@lru_cache(maxsize=1024)
def _forum(box: Box, tiles: int, played: int) -> list[float]:
    reach = len([1 for needed in box.cards_needed if needed <= played + 1])
    held = [(tiles & box.tiles_with[effect]).bit_count() for effect in EFFECTS]
    return [(tiles & box.citizens).bit_count(), reach, *held]
