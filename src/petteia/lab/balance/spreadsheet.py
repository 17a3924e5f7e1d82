"""A row for each game, as CSV."""

from __future__ import annotations

import csv as csv_module
import io
from typing import Any

from petteia.lab.running import Row


def csv(bot: str, rows: dict[str, list[Row]]) -> str:
    lines = [_flat(bot, name, row) for name, games in rows.items() for row in games]
    columns = list({column: None for line in lines for column in line})
    columns.sort(key=lambda column: column.split()[1] if column.startswith("seat ") else "")
    out = io.StringIO()
    writer = csv_module.writer(out)
    writer.writerow(map(_as_text, columns))
    writer.writerows([_as_text(line.get(column, "")) for column in columns] for line in lines)
    return out.getvalue()


def _flat(bot: str, components: str, row: Row) -> dict[str, Any]:
    line = {"components": components, "bot": bot}
    line |= {key: row[key] for key in ("players", "seed", "moves", "ending", "first")}
    # A spreadsheet keeps 15 digits of a number, but leaves this alone as text.
    line["seed"] = f"{int(row['seed']):_}"
    line[row["unit"]] = row["length"]
    line |= {name.lower(): int(value) for name, value in row["figures"].items()}
    for seat, place in enumerate(row["places"]):
        own = {"won": int(seat in row["winners"]), "place": place}
        own |= {side: names[seat] for side, names in row["sides"].items()}
        own |= {f"score {category}": points for category, points in row["scores"][seat].items()}
        groups: dict[str, list[str]] = {}
        for taker, group, name, times in row["taken"]:
            groups.setdefault(group, []).extend([name] * times * (taker == seat))
        own |= {group: "|".join(names) for group, names in groups.items()}  # no name holds a bar
        line |= {f"seat {seat} {key}": value for key, value in own.items()}
    return line


def _as_text(value: Any) -> Any:
    """A spreadsheet would run a name that looks like a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value
