"""The commands for lessons."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from petteia import catalogue

app = typer.Typer()


@app.command()
def lesson(
    file: Path,
    mend: Annotated[
        bool, typer.Option("--mend", help="If it no longer plays, find and write a new record.")
    ] = False,
    tries: Annotated[int, typer.Option(min=1, help="Games to search when mending.")] = 60,
    luck: Annotated[
        int | None, typer.Option(help="Mend even a lesson that plays; each number differently.")
    ] = None,
) -> None:
    """Check a lesson by playing it, and print what its learner would read and do."""
    from petteia.school import mending, transcript
    from petteia.school.course import rehearse
    from petteia.school.lesson import MAX_BYTES, LessonError, parse_lesson

    data = catalogue.read_file(file, MAX_BYTES, LessonError)
    found = parse_lesson(data)
    try:
        told = list(transcript.lines(rehearse(found))) if luck is None else None
    except LessonError as error:
        if not mend:
            raise LessonError(f"{error} To look for a new record, add --mend.") from None
        told = None
    if told is None:
        text = mending.rewritten(data, mending.mended(found, tries, luck or 0))
        try:
            file.write_text(text, encoding="utf-8", newline="\n")
        except OSError as error:
            raise LessonError(f"Cannot write {file}: {error.strerror}.") from None
        told = list(transcript.lines(rehearse(parse_lesson(text))))
        print("The record is new: check that the words below still fit it.\n")
    print("\n".join(told))
