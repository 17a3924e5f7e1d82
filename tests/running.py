"""A real `petteia` process on loopback, and a real Chromium."""

import os
import re
import shutil
import subprocess
import sys
import warnings
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}


class Server:
    def __init__(self, folder, *flags, database=None):
        self.database = database or folder / "petteia.db"
        self.flags = flags
        self.errors = folder / "stderr.txt"
        self.port = 0
        self.start()

    def start(self):
        command = ["--no-open", "--port", str(self.port), "--db", str(self.database), *self.flags]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "petteia", *command],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.errors.read_text()
        self.url, self.port = found[0], int(found[1])
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.http.close()

    def restart(self):
        self.kill()
        self.start()

    def table(self, game, seats, **fields):
        response = self.http.post("/api/tables", json={"game": game, "seats": seats, **fields})
        assert response.status_code == 200, response.text
        return response.json()


def require(program, found):
    if not found:
        if os.environ.get("CI"):
            pytest.fail(f"{program} is missing, and CI allows no skipped test.")
        warnings.warn(f"TESTS SKIPPED: install {program} to run them.", stacklevel=1)
        pytest.skip(f"TESTS SKIPPED: {program} is missing.")


def chromium_path():
    # The headless shell opens a page three times as fast as the whole browser.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=quiet)
        yield browser
        browser.close()
