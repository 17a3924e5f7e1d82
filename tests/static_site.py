"""A built site, served as plain files under a sub-path on loopback."""

import re
import shutil
import subprocess
import sys

from tests.running import require

SUB_PATH = "games/petteia"


class Site:
    def __init__(self, root):
        self.root, self.folder, self.port = root, root / SUB_PATH, 0
        self.start()

    def start(self):
        command = ["-u", "-m", "http.server", "-b", "127.0.0.1", "-d", self.root, str(self.port)]
        with (self.root / "requests.log").open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, *command], stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.port = int(re.search(r"port (\d+)", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}/{SUB_PATH}/"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def address(self, path):
        return self.url if path == "/" else f"{self.url}?{path}"

    def failed_requests(self):
        log = (self.root / "requests.log").read_text()
        return re.findall(r'"GET (\S+) [^"]*" [45]\d\d', log)


def built_site(root):
    require("npm", shutil.which("npm"))
    # In a process of its own, since Playwright's event loop may be running in this thread.
    subprocess.run([sys.executable, "-m", "petteia", "site", root / SUB_PATH], check=True)
    site = Site(root)
    yield site
    site.kill()
    assert site.failed_requests() == []
