"""The backups that a server makes by itself: one a day, of which the last few are kept."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import os
import sys
import time
from pathlib import Path
from urllib.parse import quote

import filelock
import sqlalchemy as sa

from petteia.server.storage.sqlite import default_path
from petteia.table.live.clock import Clock

KEPT = 7
FIRST_SECONDS = 300.0
POLL_SECONDS = 3600.0
PATTERN = "petteia-????-??-??.json"

log = logging.getLogger(__name__)


def folder_for(database: sa.Engine, chosen: str | None) -> Path | None:
    """By default, one for each database."""
    if chosen:
        return None if chosen.casefold() == "none" else Path(chosen).expanduser().absolute()
    url = database.url
    if url.drivername == "sqlite":
        return Path(f"{url.database}.backups")
    name = quote(f"{url.host or 'local'}-{url.port or 5432}-{url.database or url.username}", "")
    return default_path().with_name(f"{name}.backups")


def made(folder: Path) -> list[Path]:
    """The oldest first."""
    return sorted(folder.glob(PATTERN))


async def run(database: sa.Engine, folder: Path, clock: Clock) -> None:
    await clock.sleep(FIRST_SECONDS)
    while True:
        try:
            await make_todays(database, folder, clock.date())
        except filelock.Timeout:
            pass  # another process is making it
        except OSError as error:
            log.error("The daily backup in %s failed: %s.", folder, error.strerror)
        await clock.sleep(POLL_SECONDS)


async def make_todays(database: sa.Engine, folder: Path, now: float) -> None:
    """In a process of its own, so that play is not slowed. After a fault, no older one goes."""
    path = folder / time.strftime("petteia-%Y-%m-%d.json", time.gmtime(now))
    if path.exists():
        return
    folder.mkdir(0o700, parents=True, exist_ok=True)
    url = database.url
    where = url.database if url.drivername == "sqlite" else url.render_as_string(False)
    with filelock.FileLock(folder / ".lock", timeout=0):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "petteia", "backup", str(path)),
            env=os.environ | {"PETTEIA_DB": str(where)},  # where a password is not shown
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 19)
        _, complaint = await process.communicate()
        if process.returncode:
            log.error(
                "The daily backup had a fault. %s", complaint.decode(errors="replace").strip()
            )
            return
        for old in made(folder)[:-KEPT]:
            if old != path:
                old.unlink()
