"""The conformance suite is only worth passing if it fails a faulty game."""

import dataclasses
from random import Random

import pytest

from petteia.engine import COMPILED, EVERYONE, BaseState, Unseen, View
from petteia.games.concordia.rules import senator, turn
from petteia.games.concordia.state import Player, State
from petteia.testing import NonConformance, conform
from tests.games.concordia.subject import SUBJECT
from tests.games.perikles.subject import SUBJECT as PERIKLES

pytestmark = pytest.mark.skipif(COMPILED, reason="compiled classes cannot be patched")


def caught(message, subject=SUBJECT):
    with pytest.raises(NonConformance, match=message):
        conform(dataclasses.replace(subject, pages=False), players=3, seed=1, every=3)


def test_a_view_that_keeps_the_deck(monkeypatch):
    monkeypatch.setattr(State, "hide", lambda *_: None)
    caught("view of .* tells a secret")


def test_a_view_that_keeps_the_order_of_the_unseen(monkeypatch):
    monkeypatch.setattr(Unseen, "forget_order", lambda _: None)
    caught("view of .* tells a secret")


def test_a_log_that_names_the_next_card(monkeypatch):
    play = turn.PlayCard.play

    def telling(self, s, move):
        if s.deck.cards and s.deck.cards[0] >= 0:
            s.say(turn.round_began, s.deck.cards[0])
        play(self, s, move)

    monkeypatch.setattr(turn.PlayCard, "play", telling)
    caught("in the log")


def test_a_private_event_told_to_all(monkeypatch):
    tell = BaseState.tell
    monkeypatch.setattr(BaseState, "tell", lambda s, _, *event: tell(s, EVERYONE, *event))
    caught("in the log", PERIKLES)


def test_a_card_turned_up_without_closing_undo(monkeypatch):
    run = senator.Refill.run

    def quietly(self, s):
        run(self, s)
        s.chance.shown = 0

    monkeypatch.setattr(senator.Refill, "run", quietly)
    caught("without marking it as shown")


def test_samples_that_never_vary(monkeypatch):
    shuffled = Unseen.shuffled
    still = type("Still", (), {"random": staticmethod(lambda: 0.0)})
    monkeypatch.setattr(Unseen, "shuffled", lambda self, rng: shuffled(self, still))
    caught("same in every sample")


def test_a_copy_that_shares_a_list(monkeypatch):
    copy = Player.copy

    def shallow(self):
        twin = copy(self)
        twin.goods = self.goods
        return twin

    monkeypatch.setattr(Player, "copy", shallow)
    subject = dataclasses.replace(SUBJECT, invariants=lambda s: None, progress=None, pages=False)
    with pytest.raises((NonConformance, ValueError)):
        conform(subject, players=3, seed=1, bots=["random"], every=1)


def test_a_refusal_that_cites_no_real_rule(monkeypatch):
    monkeypatch.setattr(turn.PlayCard, "rule", "TURN-99")
    caught("no rule 'TURN-99'")


def test_a_view_that_keeps_the_log(monkeypatch):
    make = View.__init__

    def keeping(self, truth, *rest):
        make(self, truth, *rest)
        self._state.log = truth.log

    monkeypatch.setattr(View, "__init__", keeping)
    caught("keeps the log")


def test_a_look_ahead_that_runs_on_through_a_secret(monkeypatch):
    def reckless(self, move):
        game = self.sample(Random(0))
        game.play(self.seat, move)
        return game.view(self.seat)

    monkeypatch.setattr(View, "after", reckless)
    caught("foresees what . cannot know")
