"""Plays by clicking what is drawn, with the mouse, never through the list of moves."""

CONTROLS = ":is([data-move], [data-draft], .cover .go, .room .go):not(dialog *)"
READY = f"""() => document.body.ariaBusy === "false"
    && (document.querySelector("[data-result]") || document.querySelector("{CONTROLS}"))"""

# Finds a point of the chosen control that a person could hit, after opening its tab, and
# scrolling or panning to it as a person would.
AIM = """([selector, luck, preferred = "*"]) => {
  const every = [...document.querySelectorAll(selector)];
  const best = every.filter((control) => control.matches(preferred));
  const controls = best.length ? best : every;
  const control = controls[Math.floor(luck * controls.length)];
  const name = control.dataset.move ?? control.getAttribute("aria-label") ?? control.textContent;
  if (!control.checkVisibility()) {
    const panel = control.closest("[data-panel]");
    const tab = document.querySelector(`[data-tab="${panel?.dataset.panel}"]`);
    (tab?.checkVisibility() ? tab : panel?.querySelector("summary"))?.click();
  }
  if (!control.closest("#board")) control.scrollIntoView({block: "nearest", inline: "nearest"});
  const more = document.querySelector("#more");
  for (let tries = document.querySelectorAll("#board :is([data-move], [data-draft])").length;
      tries >= 0; tries--) {
    const box = control.getBoundingClientRect();
    for (const across of [.5, .3, .7, .15, .85]) for (const down of [.5, .3, .7, .15, .85]) {
      const x = Math.round(box.left + across * box.width);
      const y = Math.round(box.top + down * box.height);
      if (document.elementFromPoint(x, y)?.closest(selector) === control) return {name, x, y};
    }
    if (control.closest("#board")) more.click();
  }
  return {name};
}"""


def wait_until_asked(page):
    """False once the game is over."""
    found = page.wait_for_function(READY, polling=10, timeout=60_000)
    return found.evaluate("element => !element.matches('[data-result]')")


def click_something(page, rng):
    # Left to chance, drafts wander and turns drag on, and a game takes minutes.
    preferred = rng.choice([".pass", ".pass", "[data-move]", "*"])
    aim = page.evaluate(AIM, [CONTROLS, rng.random(), preferred])
    assert "x" in aim, f"{aim['name']!r} cannot be clicked at {page.viewport_size}"
    page.mouse.click(aim["x"], aim["y"])
    return aim["name"]


def click_on(page, rng, most):
    """Click at random up to `most` times, and return how many clicks were made."""
    for clicks in range(most):
        if not wait_until_asked(page):
            return clicks
        click_something(page, rng)
    return most


# The arrow's tip, once it has stood still for three frames.
ARROW = """() => {
  const tip = document.querySelector("#spotlight > g");
  const seen = (window.tips = [tip?.getAttribute("transform"), ...(window.tips ?? [])]);
  if (!tip || seen[1] !== seen[0] || seen[2] !== seen[0]) return false;
  window.tips = [];
  return { x: tip.getScreenCTM().e, y: tip.getScreenCTM().f };
}"""


def tap_arrow(page):
    """Tap the screen where a lesson's or a hint's arrow points, and return the words there."""
    tip = page.wait_for_function(ARROW).json_value()
    words = page.evaluate("({x, y}) => document.elementFromPoint(x, y).textContent", tip)
    page.mouse.click(**tip)
    return words
