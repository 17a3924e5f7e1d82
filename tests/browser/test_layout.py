"""Every kind of question, at every size: the prompt, the round, your seat and each control."""

import re
from collections import defaultdict
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

import petteia
from petteia.testing import position
from petteia.testing.screens import sample_moments
from tests.browser.clicking import wait_until_asked
from tools.screenshots import picture

AUDIT = Path(__file__).with_name("audit.js")
SIZES = [(360, 640), (844, 390), (390, 844), (1024, 768), (1280, 720), (2560, 1440)]
# What else is open. A phone's rules cover the table until they are closed.
OPENED = {
    "nothing": "() => {}",
    "a hint": """() => Object.assign(document.getElementById("hints"),
        {hidden: false, innerHTML: "<p>A plan</p>".repeat(30)})""",
    "the rules": """() => { if (!document.getElementById("tabs").checkVisibility())
        document.getElementById("rules").show() }""",
    "the chat": """() => {
        const chat = document.getElementById("chat");
        chat.hidden = chat.lastElementChild.hidden = false;
        document.getElementById("said").innerHTML = "<li>Hello</li>".repeat(30);
        document.getElementById("tabs").insertAdjacentHTML(
            "beforeend", '<button data-tab="chat">Chat</button>');
        document.querySelector("[data-tab=chat]").click();
    }""",
}
CLOSE = """() => {
    document.getElementById("rules").close();
    for (const id of ["hints", "chat"]) document.getElementById(id).hidden = true;
}"""


@cache
def questions(name):
    """By set-up, a moment of each kind of question; of the largest table, where that asks it."""
    crowded = petteia.new(name, petteia.games()[name].players[-1], 1)
    rare = import_module(f"tests.games.{name}.test_screen").every_moment()
    by_kind = {}
    for game in (*sample_moments(crowded).values(), *rare.values()):
        for seat in game.to_move[:1]:
            by_kind.setdefault(game.view(seat).step.kind, (game, seat))
    by_setup = defaultdict(dict)
    for kind, (game, seat) in by_kind.items():
        setup = position(game).box.setup
        by_setup[setup.players, tuple(setup.options.items())][kind] = picture((game, seat), "")
    return by_setup


def each_question(page, server, name):
    for (players, options), pictures in questions(name).items():
        made = server.table(name, ["human"] * players, options=dict(options), seed="1")
        tokens = ",".join(seat["token"] for seat in made["seats"] if seat)
        page.goto(f"/tables/{made['id']}#{tokens}")
        wait_until_asked(page)  # from now on, the server sends nothing
        page.evaluate(AUDIT.read_text())
        yield from pictures.items()


def faults_at(sizes, opened, page, server, name):
    faults = []
    for kind, drawn in each_question(page, server, name):
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            for other in opened:
                found = page.evaluate(
                    f"""async (picture) => {{
                        ({CLOSE})(); await audit.show(picture); ({OPENED[other]})();
                        return [...audit.essentials(), ...await audit.controls()];
                    }}""",
                    drawn,
                )
                faults += [f"{kind}, {width}x{height}, {other}: {fault}" for fault in found]
    return faults


@pytest.mark.long
@pytest.mark.parametrize("name", petteia.games())
def test_all_can_be_read_and_hit(name, page, server):
    assert faults_at(SIZES, ["nothing"], page, server, name) == []


@pytest.mark.long
@pytest.mark.parametrize("name", petteia.games())
def test_also_beside_a_hint_the_rules_or_the_chat(name, page, server):
    faults = faults_at(SIZES[:2], ["a hint", "the chat"], page, server, name)
    assert faults + faults_at(SIZES[3:4], list(OPENED)[1:], page, server, name) == []


@pytest.mark.long
@pytest.mark.parametrize("name", petteia.games())
def test_the_dark_theme_has_contrast(name, new_page, server):
    page, faults = new_page(color_scheme="dark"), {}
    for _, drawn in each_question(page, server, name):
        page.evaluate("picture => audit.show(picture)", drawn)
        only = {"runOnly": ["color-contrast"], "resultTypes": ["violations"]}
        context = {"exclude": ["#board", "#log li:nth-child(n + 9)"]}
        for found in Axe().run(page, context, only).response["violations"]:
            faults |= {n["target"][0]: n["any"][0]["data"]["contrastRatio"] for n in found["nodes"]}
    assert faults == {}


@pytest.mark.parametrize("name", petteia.games())
def test_a_game_styles_no_part_of_the_frame(name):
    css = re.sub(r"/\*.*?\*/", "", petteia.games()[name].read("screen/style.css"), flags=re.DOTALL)
    frame = r"(?:#(?:main|bar|map|low|left|corner|tools|sheet|aside|seats|side|log|tabs|zoom)|body)"
    for selectors, declarations in re.findall(r"([^{}]+)\{([^{}]*)\}", css):
        while re.search(r":has\(|:not\(", selectors):
            selectors = re.sub(r"(:\w+)?\([^()]*\)", "", selectors)
        if re.search(rf"(?<![.\w-]){frame}(?![\w-])[^\s,]*\s*(,|$)", selectors):
            assert all(d.strip().startswith("--") for d in declarations.split(";") if d.strip())
