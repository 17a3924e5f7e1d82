"""What can be clicked on a drawn table."""

from petteia.screen.frame import draw_table


def controls(game, seat, draft="", *panels):
    found = draw_table(game.view(seat), draft=draft).controls
    return [control for control in found if not panels or control.panel in panels]


def runs(game, seat, draft="", *panels):
    return {control.run for control in controls(game, seat, draft, *panels) if control.run}


def drafts(game, seat, draft="", *panels):
    """The draft that each control leads to, by its label."""
    found = controls(game, seat, draft, *panels)
    return {control.label: control.draft for control in found if not control.run}


def play(game, seat, run):
    for move in run:
        game.play(seat, move)
    return game


def confirmed(game, seat, last, draft=""):
    """The warning that comes before the click which ends in `last`, and the run that it guards."""
    guarded = {
        c.draft: c.leads_to for c in controls(game, seat, draft) if c.leads_to[-1:] == (last,)
    }
    ((asking, run),) = guarded.items()
    assert runs(game, seat, asking, "bar") == {run}
    assert drafts(game, seat, asking, "bar") == {"Back": draft}
    return draw_table(game.view(seat), draft=asking).parts["prompt"][0].striptags(), run
