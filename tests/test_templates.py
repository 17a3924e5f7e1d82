import pytest
from markupsafe import Markup, escape

import petteia
from petteia.screen.cache import kept
from petteia.screen.frame import draw_table
from petteia.screen.players import Roster, by_colour
from petteia.screen.scene import Scene
from petteia.testing import play_out


def test_what_is_kept_cannot_read_a_view_or_take_text_for_markup():
    scene = Scene(petteia.new("xidit", 3).view(0), Roster(by_colour(3), 0))
    with pytest.raises(AttributeError):
        kept(lambda scene: scene.state)(scene)
    drawn = kept(lambda scene, text: escape(text) + scene.name(0))
    assert (drawn(scene, Markup("<b>")), drawn(scene, "<b>")) == ("<b>Red", "&lt;b&gt;Red")
    assert scene.tip(Markup("<b>")) != scene.tip("<b>")


@pytest.mark.parametrize("name", petteia.games())
def test_the_final_scores_call_their_reader_you(name):
    game = petteia.new(name, 3, 1)
    list(play_out(game, ["easy"]))
    for seat, times in ((1, 1), (None, 0)):
        unfolded = draw_table(game.view(seat)).regions["sheet"].partition("How it adds up")[0]
        assert unfolded.count(">You<") == times


def test_the_pass_is_the_brightest_button_only_when_nothing_else_is_legal():
    game, bot, seen = petteia.new("heirs", 3, 1), petteia.bot("easy", 1), set()
    while game.to_move and len(seen) < 2:
        view = game.view(game.to_move[0])
        if 'class="pass' in (prompt := draw_table(view).regions["prompt"]):
            seen.add((len(view.legal_moves()) == 1, 'class="pass go"' in prompt))
        game.play(view.seat, bot.choose(view))
    assert seen == {(True, True), (False, False)}
