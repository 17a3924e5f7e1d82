"""Install Petteia outside the checkout, and check that it serves every game without Node or cc.

python tools/check_install.py             from a freshly built wheel
python tools/check_install.py --git       from this repository's last commit
python tools/check_install.py --lowest    with the lowest declared version of each dependency
"""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
import venv
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

import petteia

ROOT = Path(__file__).resolve().parent.parent
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url: str, body: object = None, token: str = "") -> bytes:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    with OPENER.open(urllib.request.Request(url, data, headers), timeout=30) as response:
        return bytes(response.read())


def fetch_with_assets(base: str, path: str) -> None:
    page = fetch(base + path).decode()
    for asset in set(re.findall(r'(?:href|src)="(/(?:static|games)/[^"]+)"', page)):
        fetch(base + asset)


def play_a_little(base: str, name: str) -> None:
    made = json.loads(
        fetch(f"{base}/api/tables", {"game": name, "seats": ["easy", "human", "easy"]})
    )
    table, token = f"{base}/api/tables/{made['id']}", made["seats"][1]["token"]
    fetch_with_assets(base, f"/tables/{made['id']}")
    with connect(f"{table.replace('http', 'ws', 1)}/socket", proxy=None) as socket:
        socket.send(json.dumps({"tokens": [token]}))
        update: dict[str, Any] = {}
        while not update.get("prompt"):
            update = json.loads(socket.recv(timeout=60))
    move = json.loads(fetch(table, token=token))["moves"][0]
    fetch(f"{table}/moves", {"prompt": update["prompt"], "move": move}, token)


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["postgres"]
    return [requirement.replace(">=", "==", 1) for requirement in declared]


def run_commands(program: Path, folder: Path) -> None:
    """Between them, and with the server, these import every required library."""
    record = str(next((ROOT / "tests" / "records").glob("concordia-*.json")))
    short = ["concordia", "--games", "2", "--option", "max_rounds=3", "--jobs", "2"]
    for arguments in (
        ["--help"],
        ["serve", "--help"],
        ["rules", "concordia"],
        ["replay", record],
        ["components", "export", "concordia"],
        ["arena", *short, "--bots", "easy,random"],
        ["balance", *short, "--players", "2"],
        ["backup", "games.json", "--db", "games.db"],
        ["restore", "games.json", "--db", "other.db"],
    ):
        subprocess.run([program, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def main(folder: Path) -> None:
    if "--git" in sys.argv:
        source = f"git+{ROOT.as_uri()}"
    else:
        build = [sys.executable, "-m", "build", "--outdir", str(folder), str(ROOT)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        source = str(next(folder.glob("*.whl")))
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    pins = lowest_versions() if "--lowest" in sys.argv else []
    subprocess.run([programs / "pip", "install", "--quiet", source, *pins], check=True)
    command = [programs / "petteia", "--no-open", "--port", "0", "--db", folder / "games.db"]
    bare = {"PATH": str(programs)}
    with subprocess.Popen(
        command, cwd=folder, env=bare, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout is not None
            base = server.stdout.readline().split()[-1].rstrip("/")
            for page in ("/", "/docs", "/games/concordia/rules", "/puzzles/xidit", "/learn/heirs"):
                fetch_with_assets(base, page)
            for name in petteia.games():
                play_a_little(base, name)
        finally:
            server.terminate()
    if pins:
        run_commands(programs / "petteia", folder)
    print(f"Installed from {Path(source).name}, it serves {', '.join(petteia.games())}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
