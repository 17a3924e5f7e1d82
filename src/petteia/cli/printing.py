"""Rules, games and standings in a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from rich.console import Console
from rich.markdown import Markdown
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from petteia.engine import Game, GameInfo, SetupError
from petteia.engine.errors import quoted
from petteia.engine.words import DETAIL, HEADING, listed
from petteia.screen.markup import as_text
from petteia.screen.players import roster_of_record
from petteia.screen.rulebook import rules_by_id


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)  # names stay as they were typed


def print_rules(info: GameInfo, rule: str | None) -> None:
    text = info.read("rules.md")
    if rule is not None:
        known = {id.upper(): text for id, text in rules_by_id(info).items()}
        id = rule.strip().upper()
        if id not in known:
            near = get_close_matches(id, known, 1)
            hint = f"; did you mean {near[0]}?" if near else "."
            raise SetupError(f"{info.title} has no rule {quoted(rule)}{hint}")
        text = known[id].removeprefix("- ")
    console = _console()
    if console.is_terminal:
        console.print(Markdown(text))
    else:
        print(text)


def print_game(game: Game, names: Sequence[str], seat: int | None) -> None:
    roster = roster_of_record(game.seats, names)
    called = [occupant.name for occupant in roster.occupants]
    events = game.log(seat)
    print(f"{game.info.title}: {listed(called)}")
    for event in events:
        text, depth = event.line()
        lead = {HEADING: "\n", DETAIL: "    "}.get(depth, "  ")
        print(lead + as_text(text, roster))
    if game.rewound:
        print("\nA move was taken back after its player had seen what followed.")
    result = game.result
    if result is None:
        print(f"\nUnfinished: {listed(called[seat] for seat in game.to_move)} to move.")
        return
    table = Table("", *called, box=None)
    for category in result.scores[0]:
        table.add_row(category, *(str(score.get(category, 0)) for score in result.scores))
    table.add_row("place", *map(str, result.places))
    print()
    _console().print(table)
    print(f"\nWon by {listed(called[s] for s in result.winners) if result.winners else 'nobody'}.")


@contextmanager
def progress(total: int | None) -> Iterator[Callable[..., None]]:
    """A bar on the error stream, so that a report can be piped. Tell it the count, or add one."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Playing", total=total)
        yield lambda done=None: bar.update(task, completed=done, advance=1)
