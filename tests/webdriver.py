"""Real Firefox and WebKit, driven through WebDriver."""

import contextlib
import glob
import os
import shutil
import subprocess

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.clicking import AIM, CONTROLS, READY
from tests.running import DESKTOP, require

BROWSERS = ("firefox", "webkit")
PATIENCE = 90  # seconds, which only a failing test waits
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    require(names[0], found)
    return found


@contextlib.contextmanager
def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    service = webdriver.FirefoxService(_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextlib.contextmanager
def _webkit():
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program("MiniBrowser", *glob.glob("/usr/lib/*/webkit*/MiniBrowser"))
    options.add_argument("--automation")
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display:
        try:
            env = os.environ | {"DISPLAY": f":{int(display.stdout.readline())}"}
            service = webdriver.WebKitGTKService(program, env=env)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            display.terminate()


@contextlib.contextmanager
def launch(name):
    with {"firefox": _firefox, "webkit": _webkit}[name]() as driver:
        driver.set_window_size(DESKTOP["width"], DESKTOP["height"] + 100)
        yield Tab(driver)


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def wait_for(self, function, argument=None):
        waiting = WebDriverWait(self.driver, PATIENCE, 0.05)
        return waiting.until(lambda _: self.evaluate(function, argument), function)

    def click(self, selector):
        shown = "(selector) => [...document.querySelectorAll(selector)].find((e) => e.offsetWidth)"
        self.wait_for(shown, selector).click()

    def play_opening(self, home, game, rng, clicks):
        """Start a game against bots from the home page, and click what is drawn."""
        self.driver.get(home)
        self.evaluate("() => localStorage['petteia.pace'] = '0'")
        self.wait_for("() => document.readyState === 'complete'")
        self.wait_for("() => document.querySelector('.games') && !document.body.inert")
        # By script, since the list of games under way may arrive and move the button.
        self.evaluate(
            "(selector) => document.querySelector(selector).click()", f"[data-new={game}]"
        )
        self.click(f"#new-{game} button[type=submit]")
        self.wait_for("() => document.body?.dataset.table")
        self.driver.execute_script(NOTE_ERRORS)
        self.wait_for(READY)
        before = self.evaluate("() => document.querySelector('#log').textContent")
        for _ in range(clicks):
            self._click_something(rng)
            self.wait_for(READY)
        assert self.evaluate("() => document.querySelector('#log').textContent") != before
        assert self.evaluate("() => errors") == []

    def _click_something(self, rng):
        aim = self.evaluate(AIM, [CONTROLS, rng.random(), "[data-move]"])
        assert "x" in aim, f"{aim['name']!r} cannot be clicked"
        actions = ActionBuilder(self.driver, duration=0)
        # A second click within half a second could be taken for a double tap.
        actions.pointer_action.move_to_location(aim["x"], aim["y"]).pause(0.5).click()
        actions.perform()
