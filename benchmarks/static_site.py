"""The static site in Chromium: its size, start, clicks and memory, and how much `hard` judges.

    python -m benchmarks.static_site FOLDER [MEASURE ...] [--slow 4] [--games GAME ...]

FOLDER is from `petteia site`. The measures are size, play, memory and thinking.

Chromium's own CPU throttling leaves workers alone, so --slow stops
and resumes the page's whole process every few milliseconds instead. It needs Linux.
"""

import argparse
import contextlib
import gzip
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from random import Random

import psutil
from playwright.sync_api import sync_playwright

import petteia
from benchmarks import site_thinking
from tests.browser.clicking import READY, click_something, wait_until_asked
from tests.browser.conftest import UNHURRIED
from tests.running import PHONE, chromium_path
from tests.static_site import SUB_PATH, Site

SLICE = 0.002  # seconds for which a slowed process runs at a time
QUICK = 100  # ms, for a click to be redrawn
HURRIED = 0.05  # a pace. At 0, a click that ends a turn is drawn only after the bots' moves.
FAST = 0.25  # the quickest pace in the settings that draws every move
IDLE = 10  # seconds with next to no work, after which a game between bots must have ended
# From a click to the first frame after the page has drawn its answer.
TIME_CLICKS = """window.redraws = [];
let clicked = null;
addEventListener("pointerup", () => (clicked = performance.now()), true);
document.addEventListener("drawn", () => {
  if (clicked === null || document.body.ariaBusy === "true") return;
  const since = clicked;
  clicked = null;
  requestAnimationFrame(() => setTimeout(() => redraws.push(performance.now() - since)));
});"""
HAND_OVER = """async () => {
  const { post } = await import(new URL("seats.js", document.querySelector("[rel=icon]").href));
  await post("stand-in", { bot: "normal" });
}"""
THINKER = """import { startPython } from "./APP/static/device/python.js";
onmessage = async ({ data: [places, code] }) => {
  try {
    const python = await startPython(places, "builtins");
    const scope = python.dict();
    python.exec(code, scope);
    postMessage({ found: scope.get("found") });
  } catch (error) {
    postMessage({ kind: "failed", reason: String(error) });
  }
};"""
THINK = """async (code) => {
  const icon = document.querySelector("[rel=icon]").href;
  const { app, root, build } = await import(new URL("device/addresses.js", icon));
  const worker = new Worker("thinker.js", { type: "module" });
  worker.postMessage([{ ...build, app, python: `${root}${build.python}/` }, code]);
  return new Promise((resolve, reject) => {
    worker.onerror = ({ message }) => reject(message);
    worker.onmessage = ({ data }) => {
      if (data.found) resolve(data.found);
      if (data.kind === "failed") reject(data.reason);
    };
  });
}"""


def browser_processes(kind: str = "") -> list[psutil.Process]:
    found = []
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "chrom" in process.name() and kind in " ".join(process.cmdline()):
                found.append(process)
    return found


@contextlib.contextmanager
def slowed(times: int):
    """Slow the renderers that exist now."""
    renderers, over = browser_processes("--type=renderer"), threading.Event()

    def throttle() -> None:
        while times > 1 and not over.is_set():
            for act, seconds in ("suspend", SLICE * (times - 1)), ("resume", SLICE):
                for process in renderers:
                    with contextlib.suppress(psutil.Error):
                        getattr(process, act)()
                time.sleep(seconds)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


@contextlib.contextmanager
def browser(site: Site, pace: float = HURRIED, **options):
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            site.root / "profile",
            executable_path=chromium_path(),
            args=["--disable-gpu"],
            viewport=PHONE,
            **options,
        )
        context.set_default_timeout(120_000)
        context.add_init_script(f"{UNHURRIED} {TIME_CLICKS} localStorage['petteia.pace'] = {pace}")
        yield context.pages[0]
        context.close()


def start_game(page, site: Site, name: str, bot: str) -> None:
    page.goto(site.url)
    page.click(f"button[data-new={name}]")
    for number, rival in enumerate((bot, "easy", "easy"), 2):
        page.select_option(f"#new-{name} [aria-label='Seat {number}']", rival)
    page.click(f"#new-{name} [type=submit]")
    page.wait_for_url("**/tables/*")
    wait_until_asked(page)


def click_about(page, clicks: int) -> None:
    rng = Random(1)
    for _ in range(clicks):
        with contextlib.suppress(AssertionError):  # a gliding piece is in the way
            click_something(page, rng)
        if not wait_until_asked(page):
            return


def size(site: Site, asked: argparse.Namespace) -> None:
    def megabytes(files) -> float:
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6

    with browser(site, service_workers="block") as page:  # which fetches the rest meanwhile
        start_game(page, site, "concordia", "easy")
        click_about(page, 12)
    paths = set(re.findall(r'"GET /([^? ]*)', (site.root / "requests.log").read_text()))
    fetched = [site.root / (path + "index.html" * path.endswith("/")) for path in paths]
    whole = filter(Path.is_file, site.folder.rglob("*"))
    print(f"gzipped: {megabytes(fetched):.2f} MB to play easy, {megabytes(whole):.2f} MB in all")


def megabytes_in_use() -> tuple[float, float]:
    """The page's PSS, and the part of that which is not Chromium's own files."""
    regions = [
        region for each in browser_processes("--type=renderer") for region in each.memory_maps()
    ]
    own = [region for region in regions if not Path(region.path).is_file()]
    return sum(region.pss for region in regions) / 1e6, sum(region.pss for region in own) / 1e6


def play(site: Site, asked: argparse.Namespace) -> None:
    """One rival is `normal`. Each repeat visit has a new browser."""
    tables, times = {}, []
    with browser(site) as page:
        page.goto(site.url)
        page.wait_for_selector("[data-offline=saved]")
        for name in asked.games:
            start_game(page, site, name, "normal")
            tables[name] = page.url
    for name, address in tables.items():
        with browser(site) as page:
            page.goto(f"{site.url}manifest.json")  # which starts the site's process
            with slowed(asked.slow):
                began = time.perf_counter()
                page.goto(address)
                page.wait_for_function(READY, polling=20)
                seconds = time.perf_counter() - began
                click_about(page, asked.clicks)
            clicks = page.evaluate("redraws")
            times += clicks
            print(
                f"{name:10} board in {seconds:.1f} s; {len(clicks)} clicks: "
                f"median {statistics.median(clicks):.0f} ms, "
                f"95% {statistics.quantiles(clicks, n=20)[-1]:.0f} ms",
                flush=True,
            )
    quick = sum(each <= QUICK for each in times)
    print(f"{quick} of {len(times)} clicks ({quick / len(times):.1%}) took at most {QUICK} ms")


def memory(site: Site, asked: argparse.Namespace) -> None:
    """Through a whole game, in which a `normal` bot plays the page's seat.

    No debugger is attached, as it keeps every download.
    """
    for name in asked.games:
        with browser(site, asked.pace) as page:
            page.goto(site.url)
            page.wait_for_selector("[data-offline=saved]")
            start_game(page, site, name, "normal")
            page.evaluate(HAND_OVER)
            address = page.url
        flags = (
            "--no-sandbox",
            "--disable-gpu",
            "--window-size=390,844",
            "--remote-debugging-port=0",
        )
        command = [chromium_path(), *flags, f"--user-data-dir={site.root / 'profile'}", address]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL):
            sizes, work = [], []
            while len(work) <= IDLE or work[-1] - work[-1 - IDLE] > 0.03 * IDLE:
                time.sleep(1)
                sizes.append(megabytes_in_use())
                work.append(sum(sum(p.cpu_times()[:2]) for p in browser_processes("=renderer")))
            for process in browser_processes():
                with contextlib.suppress(psutil.Error):
                    process.kill()
        with browser(site) as page:
            page.goto(address)
            page.wait_for_selector("[data-result]", state="attached", timeout=20_000)
        whole, own = max(sizes)
        print(
            f"{name:10} at most {whole:.0f} MB ({own:.0f} without files) in {len(sizes)} s",
            flush=True,
        )


def thinking(site: Site, asked: argparse.Namespace) -> None:
    (app,) = site.folder.glob("app-*")
    (site.folder / "thinker.js").write_text(THINKER.replace("APP", app.name))
    code = Path(site_thinking.__file__).read_text()
    code += (
        f"\nfound = str([positions_a_second(name, {asked.questions}) for name in {asked.games}])"
    )
    with browser(site, service_workers="block") as page:
        page.goto(site.address("/settings"))
        page.wait_for_selector(".settings")
        with slowed(asked.slow):
            counts = json.loads(page.evaluate(THINK, code))
    for name, there in zip(asked.games, counts, strict=True):
        here = (
            ""
            if asked.slow > 1
            else f"{site_thinking.positions_a_second(name, asked.questions):,.0f}"
        )
        print(f"{name:10} positions a second: {there:,.0f} in Chromium; in CPython: {here or '-'}")


if __name__ == "__main__":
    measures = {"size": size, "play": play, "memory": memory, "thinking": thinking}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("measures", nargs="*", default=list(measures))
    parser.add_argument("--games", nargs="+", default=list(petteia.games()))
    parser.add_argument("--slow", type=int, default=1)
    parser.add_argument("--clicks", type=int, default=100)
    parser.add_argument("--pace", type=float, default=FAST, help="for memory")
    parser.add_argument("--questions", type=int, default=12, help="for thinking")
    asked = parser.parse_args()
    for measure in asked.measures:
        with tempfile.TemporaryDirectory() as root:
            shutil.copytree(asked.folder, Path(root, SUB_PATH))
            site = Site(Path(root))
            try:
                measures[measure](site, asked)
            finally:
                site.kill()
