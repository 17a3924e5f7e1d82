"""The commands for lessons and reviews."""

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
    from petteia.school.lessons import repair, transcript
    from petteia.school.lessons.format import MAX_BYTES, LessonError, parse_lesson
    from petteia.school.lessons.script import script_of

    data = catalogue.read_file(file, MAX_BYTES, LessonError)
    found = parse_lesson(data)
    try:
        told = list(transcript.lines(script_of(found))) if luck is None else None
    except LessonError as error:
        if not mend:
            raise LessonError(f"{error} To look for a new record, add --mend.") from None
        told = None
    if told is None:
        text = repair.rewritten(data, repair.mended(found, tries, luck or 0))
        try:
            file.write_text(text, encoding="utf-8", newline="\n")
        except OSError as error:
            raise LessonError(f"Cannot write {file}: {error.strerror}.") from None
        told = list(transcript.lines(script_of(parse_lesson(text))))
        print("The record is new: check that the words below still fit it.\n")
    print("\n".join(told))


@app.command()
def review(
    file: Path,
    out: Annotated[
        Path | None, typer.Option(help="The page.", show_default="beside the record")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the findings as JSON, and write no page.")
    ] = False,
) -> None:
    """Review a finished game's record, as one HTML file."""
    from petteia.cli.printing import progress
    from petteia.engine import RecordError
    from petteia.school.analysis import report
    from petteia.school.analysis.review import review

    record = catalogue.read_record(file)
    out = out or file.with_name(f"{file.stem}-review.html")
    if out.exists() and out.samefile(file):
        raise RecordError("The review would overwrite its record; name another file with --out.")
    with progress(100) as advance:
        found = review(record, lambda share: advance(round(100 * share)))
    if as_json:
        print(report.as_json(record, found))
        return
    page = report.whole_file(record, found)
    try:
        out.write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise RecordError(f"Cannot write {out}: {error.strerror}.") from None
    print(f"Wrote {out}.")


@app.command()
def puzzles(
    game: str,
    count: Annotated[int, typer.Option(min=1, max=100_000, help="How many to find.")] = 100,
    seed: Annotated[int, typer.Option(help="Each number plays other games.")] = 1,
    out: Annotated[
        Path | None, typer.Option(help="The file.", show_default="GAME-puzzles.json.gz")
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="Give up after so many games.")] = 1000,
) -> None:
    """Mine bots' games for puzzles. The file is written after each game."""
    from itertools import islice

    from petteia.cli.printing import progress
    from petteia.engine import SetupError
    from petteia.school.puzzles.mining import mine

    info = catalogue.find(game)
    out = out or Path(f"{info.name}-puzzles.json.gz")
    if out.exists():
        raise SetupError(f"{out} exists already; name another file with --out.")
    with progress(count) as advance:
        for collection in islice(mine(info, seed), games):
            try:
                out.write_bytes(collection.to_bytes())
            except OSError as error:
                raise SetupError(f"Cannot write {out}: {error.strerror}.") from None
            advance(len(collection.puzzles))
            if len(collection.puzzles) >= count:
                break
    print(f"Wrote {len(collection.puzzles)} puzzles to {out}.")
