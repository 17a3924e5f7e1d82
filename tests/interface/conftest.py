import subprocess
import sys

import httpx
import pytest

PETTEIA = [sys.executable, "-m", "petteia"]


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    """A client of a real server, which was started with the documented flags."""
    database = tmp_path_factory.mktemp("server") / "games.db"
    flags = ["--no-open", "--host", "127.0.0.1", "--port", "0", "--password", "sesame"]
    command = [*PETTEIA, *flags, "--db", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.terminate()
