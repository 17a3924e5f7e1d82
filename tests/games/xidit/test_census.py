from petteia.testing import position
from tests.games.xidit import positions as t


def mages():
    s = t.table(year=4, heroes=[12])
    t.give(s, 0, "mage")
    return s


def test_everyone_is_asked_even_with_nothing_to_show():
    s = t.table(year=4)
    t.give(s, 1, "militia militia")
    game = t.census(s)
    assert (game.to_move, game.legal_moves(0)) == ((0, 1, 2, 3), ("show 0",))
    question = game.view(1).question
    assert (question.pass_move, question.usual_move) == ("show 0", "show 2")
    assert t.refused(game, 0, "show 1") == ("You have no militia", "CEN-2")
    assert t.refused(game, 1, "show 3") == ("You have only 2 militia", "CEN-2")
    assert t.refused(game, 1, "order wait")[1] == "CEN-2"


def test_what_is_shown_counts_and_ties_win_in_full():
    s = t.table(year=4)
    for seat, held in enumerate(["militia " * 3 + "archer", "militia militia archer"]):
        t.give(s, seat, held)
    game = t.census(s)
    t.show(game, 1, 2)
    s = t.show(game, 1, 1)
    assert [player.gold for player in s.players] == [2, 3, 0, 0]
    assert s.census == ((1, 2, 0, 0), (1, 1, 0, 0))


def test_showing_none_never_wins():
    s = position(t.census(t.table(year=4), skip=5))
    assert {(p.gold, p.bards, p.stories) for p in s.players} == {(0, 20, 15)}
    assert s.year == 5


def test_tied_winners_place_in_turn_order_before_the_next_count():
    s = t.table(year=4, heroes=[12] * 4)
    t.give(s, 0, "infantry")
    t.give(s, 3, "infantry")
    game = t.census(s, skip=2)
    t.show(game, 1, 0, 0, 1)
    for seat in (3, 0):
        assert game.to_move == (seat,)
        assert t.bards(t.play(game, seat, "bard highmoor"), seat) == {"highmoor": 1}
    assert "clerics" in game.view(1).question.text


def test_a_prize_shrinks_to_the_stock_and_is_not_passed_on():
    s = t.table(year=4, heroes=[1, 1, 1])
    t.sing(s, 0, fenland=20)
    t.sing(s, 1, fenland=19)
    for seat, held in enumerate(["cleric cleric", "cleric cleric", "cleric"]):
        t.give(s, seat, held)
    s = t.show(t.census(s, skip=3), 2, 2, 1)
    assert [t.bards(s, seat).get("westmarch", 0) for seat in range(3)] == [0, 1, 0]


def test_the_story_goes_on_any_own_guild_with_room():
    s = mages()
    for seat, city, height in ((0, 1, 1), (0, 2, 3), (0, 3, 4), (1, 4, 1)):
        t.guild(s, seat, city, height)
    game = t.census(s, skip=4)
    t.show(game, 1)
    assert game.legal_moves(0) == ("story 1", "story 2")
    assert game.view(0).label("story 2") == "Raise the guild in Brill: to 4 high"
    assert t.refused(game, 0, "story 3") == ("Your guild in Corby is already 4 high", "CEN-7")
    assert t.refused(game, 0, "story 4") == ("That is Seat 1's guild in Dunlin", "CEN-7")
    assert t.refused(game, 0, "story 12")[1] == "CEN-6"
    assert t.refused(game, 0, "decline")[1] == "CEN-5"
    s = t.play(game, 0, "story 2")
    assert (s.guilds[2], s.players[0].stories) == ((0, 4), 6)


def test_a_story_with_no_guild_is_held_until_one_is_founded():
    s = mages()
    t.give(s, 0, "archer")
    game = t.census(s, skip=4)
    s = t.show(game, 1)
    assert (s.players[0].held, s.players[0].stories, s.guilds) == (1, 14, {})
    t.run(game, "action")
    label = game.view(0).label("take gold stories")
    assert label == "Gold and stories: 5 gold and 1 story, plus 1 held"
    s = t.play(game, 0, "take gold stories")
    assert (s.players[0].held, s.players[0].stories, s.guilds) == (0, 13, {12: (0, 2)})


def test_a_story_is_held_when_every_guild_is_complete():
    s = mages()
    t.guild(s, 0, 1, 4)
    assert t.show(t.census(s, skip=4), 1).players[0].held == 1


def test_held_stories_that_do_not_fit_stay_held():
    s = t.table(heroes=[13])
    t.give(s, 0, "militia infantry cleric")
    s.players[0].held, s.players[0].stories = 2, 13
    s = t.play(t.run(s, "action"), 0, "take gold stories")
    assert (s.guilds[13], s.players[0].held, s.players[0].stories) == ((0, 4), 1, 10)


def test_no_story_comes_from_an_empty_stock():
    s = mages()
    for city, height in ((1, 4), (2, 4), (3, 4), (4, 3)):
        t.guild(s, 0, city, height)
    s = t.show(t.census(s, skip=4), 1)
    assert (s.guilds[4], s.players[0].held, s.year) == ((0, 3), 0, 5)
