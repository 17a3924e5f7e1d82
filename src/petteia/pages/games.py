"""The home page, the settings, and each game's art and files."""

from __future__ import annotations

from collections.abc import Iterator

from petteia import catalogue
from petteia.bots import bots_for
from petteia.engine.box import open_box
from petteia.engine.schema import files
from petteia.pages.routing import Body, Call, Json, Params, Reply, Text, each_game, once, route
from petteia.screen.frame import frame_file, screen_of
from petteia.screen.players import COLOURS, MAX_NAME
from petteia.table.errors import Refused


class ComponentFile(Body):
    game: Text
    components: str


@route("GET", "/", prebuilt=once)
def home(call: Call) -> Reply:
    return call.page(
        "home.html",
        games=catalogue.games().values(),
        usual_players=catalogue.usual_players,
        bots_for=bots_for,
        colours=COLOURS,
        symbols=frame_file("symbols.svg"),
        max_name=MAX_NAME,
    )


@route("GET", "/settings", prebuilt=once)
def settings_page(call: Call) -> Reply:
    return call.page("settings.html")


def _svg(art: object, width: int, height: int) -> Reply:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{art!s}</svg>'
    return Reply(svg, "image/svg+xml")


@route("GET", "/games/{game}/cover.svg", prebuilt=each_game)
def cover(call: Call) -> Reply:
    return _svg(screen_of(call.game()).cover(), 400, 220)


def _pictured_choices() -> Iterator[Params]:
    for name, info in catalogue.games().items():
        for option, choices in info.pickers().items():
            for choice in choices:
                if choice.pictured and screen_of(info).picture is not None:
                    yield {"game": name, "option": option, "value": str(choice.value)}


@route("GET", "/games/{game}/options/{option}/{value}.svg", prebuilt=_pictured_choices)
def choice_picture(call: Call) -> Reply:
    info, option, value = call.game(), call.params["option"], call.params["value"]
    draw = screen_of(info).picture
    for choice in info.pickers().get(option, ()):
        if choice.value == value and choice.pictured and draw is not None:
            setup = catalogue.set_up(info, (choice.players or info.players)[0], {option: value})
            return _svg(draw(open_box(setup), option), 200, 120)
    raise Refused(404, "There is no such picture.")


@route("GET", "/games/{game}/style.css", prebuilt=each_game)
def style(call: Call) -> Reply:
    return Reply(call.game().read("screen/style.css"), "text/css")


@route("GET", "/games/{game}/components.toml", prebuilt=each_game)
def components(call: Call) -> Reply:
    info = call.game()
    return Reply(files.exported(info), "application/toml", f"{info.name}.toml")


@route("POST", "/file-options", makes_tables=True)
def options_of_file(call: Call) -> Json:
    """The choices that a component file gives the game's options, for the form."""
    body = call.body(ComponentFile)
    options = catalogue.options_of(catalogue.find(body.game), body.components).values()
    return {option.name: list(option.choices) for option in options if option.type is str}
