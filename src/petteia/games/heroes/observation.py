"""A view of Heroes as numbers."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Unseen, bits
from petteia.engine.sheet import Sheet, numbered
from petteia.engine.step import facts_of
from petteia.games.heroes.army import kinds, number_of
from petteia.games.heroes.board import RESOURCES
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import ACTIONS
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import strength
from petteia.games.heroes.state import (
    LAND_BACK,
    SEA_BACK,
    SLOT_ACTIONS,
    SPELL_BACK,
    STAGES,
    Battle,
    Casting,
    Side,
    State,
)

PHASES: Final = ["setup", "actions", "collection"]
BATTLE_STAGES: Final = ["start", "spells", "tactics", "payment", "aftermath"]
PIECES: Final = ["serf", "warrior", "hero 1", "hero 2", "hero 3", "sea", "air", "tower", "capital"]
SIDES: Final = ["defender", "attacker"]
NO_BATTLE: Final = Battle(NONE, [Side(NONE), Side(NONE)], NONE)
NO_CASTING: Final = Casting(NONE, NONE, False, NONE, NONE)


class Observer:
    def __init__(self, box: Box) -> None:
        self.regions = box.map.ids
        self.continents = [continent.id for continent in box.map.data.continent]
        self.resources = list(RESOURCES)
        self.actions = list(ACTIONS)
        self.slots = [ACTIONS[action] for action in SLOT_ACTIONS]
        self.factions = [faction.id for faction in box.factions]
        self.buildings = numbered(len(box.factions[0].buildings))
        self.spells = [spell.id for spell in box.spells]
        self.tactics = [tactic.id for tactic in box.tactics]
        self.tokens = [token.id for token in box.tokens]
        self.powers = [power.id for power in box.powers]
        self.abilities = self.powers[: len(box.abilities)]
        self.solo_cards = [card.id for card in box.solo_cards]
        self.token_of_site = {t.site.number: i for i, t in enumerate(box.tokens) if t.site}

    def write(self, s: State, step: object, unseen: Unseen, out: Sheet) -> None:
        self._table(s, unseen, out)
        self._map(s, out)
        self._seats(s, out)
        battle = s.battle or NO_BATTLE
        if out.changed(battle):  # each view has its own copy of a running one
            self._battle(s, battle, out)
        picks = s.picks[out.viewer] if s.picks else ()
        if out.changed(picks, s.casting):
            out.tally("my_tactic", self.tactics, [move.a for move in picks])
            self._casting(s.casting, out)
        facts = facts_of(step, s, QuestionFacts())
        if out.changed(facts):
            self._question(facts, out)

    def _table(self, s: State, unseen: Unseen, out: Sheet) -> None:
        if out.changed(s.round, s.last_round, s.objective, s.phase, s.first):
            out.number("round", s.round)
            out.number("last_round", s.last_round)
            out.number("end_triggered", bool(s.objective))
            out.word("phase", PHASES, s.phase)
            out.seat("first", s.first)
        if out.changed(s.active, s.action):
            out.seat("active", s.active)
            out.one_of("action", self.actions, s.action)
        if out.changed(s.closed, s.tax, len(s.deck)):
            out.one_of("closed_continent", self.continents, s.closed)
            values = s.box.rules.tax_values
            taxes = [values[s.tax.index(res)] for res in range(len(RESOURCES))]
            out.row("tax", self.resources, taxes)
            out.number("deck_size", len(s.deck))
        spells, tokens = unseen.faces(SPELL_BACK), unseen.faces(LAND_BACK) + unseen.faces(SEA_BACK)
        if out.changed(spells):
            out.tally("unseen_spells", self.spells, spells)
        if out.changed(tokens, s.solo_discards):
            out.tally("unseen_tokens", self.tokens, tokens)
            out.tally("solo_cards", self.solo_cards, s.solo_discards)

    def _map(self, s: State, out: Sheet) -> None:
        regions, homes = self.regions, s.board.region_of_slot
        armies = [player.armies for player in s.players]
        if out.changed(armies):
            out.grid("pieces", regions, PIECES, out.seats)
            for seat, own in enumerate(armies):
                for region, army in own.items():
                    _army(out, seat * len(regions) + region, army)
        if out.changed(s.closed, s.face_down, s.unresolved, s.tokens.cards, s.sites):
            out.tally("face_down", regions, [homes[slot] for slot in bits(s.face_down)])
            out.grid("tokens", regions, self.tokens)  # those face up, and the sites that they left
            for slot in bits(s.unresolved & ~s.face_down):
                out.put(homes[slot], s.tokens.cards[slot])
            for region, site in s.sites:
                out.put(region, self.token_of_site[site], 2)

    def _seats(self, s: State, out: Sheet) -> None:
        players = s.players
        if out.changed([(p.faction, p.out, p.level, p.vp) for p in players]):
            out.one_by_seat("faction", self.factions, [p.faction for p in players])
            out.by_seat("eliminated", [p.out for p in players])
            out.by_seat("level", [p.level for p in players])
            out.by_seat("vp_in_play", [p.vp for p in players])
        resources = [p.resources for p in players]
        for seat in out.changed_rows("resources", out.seats, self.resources, resources):
            out.put_all(seat, resources[seat])
        buildings = [p.buildings for p in players]
        if out.changed(buildings):
            out.bits_by_seat("buildings", self.buildings, buildings)
        if out.changed([(p.tokens, p.closed, p.staffed) for p in players]):
            out.by_seat("action_tokens", [p.tokens for p in players])
            out.bits_by_seat("closed_slots", self.slots, [p.closed for p in players])
            out.bits_by_seat("staffed_slots", self.slots, [p.staffed for p in players])
        hands = [p.hand.cards for p in players]
        if out.changed(hands):
            out.by_seat("hand_size", [len(hand) for hand in hands])
            out.tallies_by_seat("hand_known", self.spells, hands)
        if out.changed([(p.used, p.scribed) for p in players]):
            out.tallies_by_seat("used", self.abilities, [p.used for p in players])
            out.grid("scribed", STAGES, self.spells, out.seats)
            for seat, player in enumerate(players):
                for spell, stage in player.scribed:
                    out.put(seat * len(STAGES) + stage, spell)

    def _battle(self, s: State, battle: Battle, out: Sheet) -> None:
        sides, running = battle.sides, battle is not NO_BATTLE
        out.one_of("battle", self.regions, battle.region)
        out.word("battle_stage", BATTLE_STAGES, battle.stage if running else "")
        out.each_seat("fighters", SIDES, [side.seat for side in sides])
        out.seat("battle_winner", battle.winner)
        open_ = running and battle.winner == NONE
        totals = [strength.total(s, side.seat) if open_ else side.total for side in sides]
        out.row("strength", SIDES, totals)
        out.each_one_of("combat_spell", SIDES, self.spells, [side.spell for side in sides])
        out.each_one_of("tactic", SIDES, self.tactics, [side.tactic for side in sides])
        out.row("tactic_cancelled", SIDES, [int(side.cancelled) for side in sides])
        out.grid("sacrificed", SIDES, PIECES)
        for row, side in enumerate(sides):
            _army(out, row, side.sacrificed)

    def _casting(self, castings: tuple[Casting, ...], out: Sheet) -> None:
        out.tally("casting", self.spells, [casting.spell for casting in castings])
        newest = castings[-1] if castings else NO_CASTING
        out.seat("caster", newest.seat)
        out.seat("spell_foe", newest.foe)
        out.one_of("spell_target", self.regions, newest.target)

    def _question(self, facts: QuestionFacts, out: Sheet) -> None:
        regions = self.regions
        out.one_of("power", self.powers, facts.power)
        out.one_of("origin", regions, facts.origin)
        out.one_of("destination", regions, facts.destination)
        out.one_of("region", regions, facts.region)
        out.row("group", PIECES, ())
        _army(out, 0, facts.group or 0)
        out.grid("picked", regions, PIECES)
        for region, army in facts.picked or ():
            _army(out, region, army)
        out.one_of("unit", PIECES, facts.unit)
        out.seat("owner", facts.owner)
        out.row("chosen", self.resources, facts.chosen)
        out.number("left", facts.left or 0)
        out.number("owed", facts.owed or 0)
        out.number("steps", facts.steps or 0)
        out.number("free", bool(facts.free))


def _army(out: Sheet, row: int, army: int) -> None:
    for kind in kinds(army):
        out.put(row, kind, number_of(army, kind))
