import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from petteia.server.app import create_app
from petteia.server.settings import Settings
from petteia.server.storage.database import open_database
from tests.running import require
from tests.server.helpers import InlineBotPool

DATABASES = count()


@pytest.fixture
def serve(tmp_path):
    """Starts the application in this process. Each start uses the same database by default."""
    with ExitStack() as running:

        def start(clock=None, database=None, address="127.0.0.1", **settings):
            engine = open_database(database or tmp_path / "petteia.db")
            app = create_app(engine, clock, InlineBotPool(), Settings(**settings))
            return running.enter_context(TestClient(app, "http://localhost", client=(address, 1)))

        start.stop = running.close
        yield start


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture(scope="session")
def postgresql_server():
    found = shutil.which("initdb") or max(
        Path("/usr/lib").glob("postgresql/*/bin/initdb"), default=0
    )
    require("PostgreSQL", found)
    programs = Path(found).resolve().parent
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8")
        run("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        yield f"postgresql://test@127.0.0.1:{port}"
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def postgresql(postgresql_server):
    """The address of an empty database."""
    import psycopg

    name = f"games{next(DATABASES)}"
    with psycopg.connect(f"{postgresql_server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgresql_server}/{name}"


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def either_database(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "petteia.db"
    return request.getfixturevalue("postgresql")
