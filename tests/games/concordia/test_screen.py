import petteia
from petteia.testing import play_out
from petteia.testing.screens import check_screens, sample_moments
from tests.games.concordia.positions import Position
from tests.games.controls import play, runs


def test_every_question_and_the_end():
    moments = {}
    for players in (5, 3):
        moments |= sample_moments(petteia.new("concordia", players, 1), at_random=0.3)
    options = dict.fromkeys(("forum", "venus", "wine_row", "buy_start", "hidden_hands"), True)
    game = petteia.new("concordia", 2, 1, map="creta", **options)
    moments |= {f"{name} on Creta": each for name, each in sample_moments(game).items()}
    for tile, moves in {
        "augustus": ["use augustus"],
        "tiberius": ["use tiberius"],
        "publius": ["use publius"],
        "julius": ["use julius"],
        "laurentius": ["play prefect", "cash"],
        "claudius": ["play prefect", "produce ida"],
        "sextus": ["play prefect"],
        "lucius": ["play diplomat"],
        "gaius": ["play mercator"],
        "donatus": ["play prefect", "produce gavdos"],
    }.items():
        t = Position(map="creta", forum=True, salt=True).tiles(tile)
        t.give(1, pile=["senator"] * (tile in ("sextus", "lucius")))
        moments[tile] = t.play(*moves).game
    check_screens(moments)


def test_a_city_ends_moving_and_builds_in_one_click_while_the_bar_can_still_end_it():
    game = petteia.new("concordia", 3, 1)
    for _ in play_out(game, ["easy"]):
        if (
            "stop" in game.legal_moves(0)
            and len(game.view(0).after("stop", False).legal_moves()) > 1
        ):
            break
    builds = set(play(game.copy(), 0, ["stop"]).legal_moves(0)) - {"done"}
    assert {run for run in runs(game, 0, "", "map") if run[0] == "stop"} == {
        ("stop", b) for b in builds
    }
    assert runs(game, 0, "", "bar") == {("stop",)}
