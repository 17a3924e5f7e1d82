"""Small seeded changes to a text, of the kinds that a hand or a broken copy makes."""

import re

VALUE = re.compile(r'"[^"\n]*"|(?<![\w.])-?\d+(?:\.\d+)?|\btrue\b|\bfalse\b')
ODD = [
    "0",
    "1",
    "2",
    "-1",
    "12",
    "50",
    "1e9",
    "nan",
    '""',
    '"<b>|"',
    "[]",
    "{}",
    "true",
    "9" * 5000,
]


def mutated(text, rng):
    lines = text.split("\n")
    # Lines of one shape count as one, or the long tables would get all the attention.
    shapes = {}
    for at, line in enumerate(lines):
        if line.strip() and not line.startswith("#"):
            shapes.setdefault(VALUE.sub("", line)[:24], []).append(at)
    alike = rng.choice(list(shapes.values()))
    at = rng.choice(alike)
    line, how = lines[at], rng.random()
    values = list(VALUE.finditer(line.partition("  #")[0]))
    if values and how < 0.75:
        value = rng.choice(values)
        if how < 0.15:
            other = rng.choice(ODD)
        elif value[0].isdigit():
            other = rng.choice(["0", "1", "12", "50", str(int(value[0]) + rng.choice([-1, 1]))])
        else:
            near = VALUE.findall("\n".join(lines[max(0, at - 12) : at + 12]))
            other = rng.choice([each for each in near if (each[0] == '"') == (value[0][0] == '"')])
        lines[at] = line[: value.start()] + other + line[value.end() :]
    elif how < 0.9:
        lines[at] = ""
    elif how < 0.95:
        lines[at] += "\n" + line
    else:
        cut = rng.randrange(len(line))
        lines[at] = line[:cut] + rng.choice(["", "\0", '"', "[", "\ud800", "é"]) + line[cut + 1 :]
    return "\n".join(lines)
