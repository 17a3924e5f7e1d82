"""The `petteia` command."""

from __future__ import annotations

import io
import os
import sys

from petteia.cli.commands import app
from petteia.engine import PetteiaError

OWN_FLAGS = ("-h", "--help", "--version")


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in OWN_FLAGS):
        arguments.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry every dash
    try:
        app(arguments, prog_name="petteia")
    except PetteiaError as error:
        sys.exit(str(error))
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
