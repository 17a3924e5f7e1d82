"""A view as a fixed number of numbers, for learning programs.

A game's `observation.Observer` writes the same named blocks, in the same order, whatever the
position. So the one piece of code gives both the numbers and their layout.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any, Final

from petteia.engine.numbering import bits as members

Labels = list[str]
Numbers = tuple[int, ...] | list[int]

LIMIT: Final = 1000  # numbers are clipped to plus or minus this
ONE: Final[Labels] = [""]
ZERO: Final[Any] = array("f", [0.0])


class Sheet:
    """Writes observations, block by block. With no `plan` it only records the layout.

    Seats are written by their numbers; the encoder then turns each axis that is `seats`, so that
    the viewer comes first. A negative index, for none, is skipped.

    A sheet keeps its numbers from one observation to the next. `changed` divides the blocks into
    parts, and a part whose inputs are the same as last time is not written again.
    """

    def __init__(self, seats: Labels, plan: Sheet | None = None) -> None:
        self.seats = seats
        self.viewer = 0
        self.planning = plan is None
        self.layout: dict[str, tuple[int, list[Labels]]] = {}  # each block's start and axes
        # Where each part starts, and then where the last one ends.
        self.bounds: list[int] = [] if plan is None else plan.bounds
        # After the observation come a 0 and a 1, for padding.
        self.numbers: Any = array("f", bytes(4 * (0 if plan is None else plan.size)))
        self.numbers.extend([0.0, 1.0])
        self.inputs: list[Any] = []  # by part, those that it was last written from
        self.part = -1
        self.finished = False
        self.size: int = 0
        self.start = 0
        self.width = 1

    def begin(self, viewer: int) -> None:
        if not self.finished:  # nothing is written yet, or the last observation was interrupted
            self.inputs = [None] * len(self.bounds)
        self.viewer, self.part, self.size, self.finished = viewer, -1, 0, False

    def finish(self) -> None:
        if self.planning:
            self.bounds.append(self.size)
        elif self.size != self.bounds[-1]:
            raise RuntimeError(f"the observer wrote {self.size} numbers, not {self.bounds[-1]}")
        self.finished = True

    def changed(self, *inputs: object) -> bool:
        """Begin a part, which lasts until the next, and say whether to write its blocks.

        `inputs` is all that they are made from, and must never be changed afterwards. A part with
        no inputs is always written.
        """
        part = self.part = self.part + 1
        if self.planning:
            self.bounds.append(self.size)
            return True
        if inputs and inputs == self.inputs[part]:
            self.size += self.bounds[part + 1] - self.bounds[part]
            return False
        self.inputs[part] = inputs
        self._clear(self.bounds[part], self.bounds[part + 1])
        return True

    def changed_rows(
        self, name: str, rows: Labels, columns: Labels, inputs: Sequence[object]
    ) -> list[int]:
        """Open a block that is a part of its own, and list the rows whose inputs have changed."""
        part = self.part = self.part + 1
        if self.planning:
            self.bounds.append(self.size)
        self.grid(name, rows, columns)
        if self.planning:
            return []
        before = self.inputs[part]
        self.inputs[part] = inputs
        if before is None:
            self._clear(self.start, self.size)
            return list(range(len(inputs)))
        if inputs == before:
            return []
        stale = [row for row in range(len(inputs)) if inputs[row] != before[row]]
        for row in stale:
            self._clear(self.start + row * self.width, self.start + (row + 1) * self.width)
        return stale

    def _clear(self, start: int, end: int) -> None:
        if end > start:  # an empty slice would count as resizing
            self.numbers[start:end] = ZERO * (end - start)

    # A block of several rows: open it, then fill it in.

    def grid(self, name: str, rows: Labels, columns: Labels, layers: Labels = ONE) -> None:
        """Open a block. With layers, a row's index is `layer * len(rows) + row`."""
        self.start = self.size
        self.width = len(columns)
        self.size += len(layers) * len(rows) * self.width
        if self.planning:
            if name in self.layout:
                raise ValueError(f"two blocks are called {name}")
            axes = [axis for axis in (layers, rows, columns) if axis is not ONE]
            self.layout[name] = (self.start, axes)

    def put(self, row: int, column: int, value: int = 1) -> None:
        if value and row >= 0 and column >= 0 and not self.planning:
            at = self.start + row * self.width + column
            if column >= self.width or at >= self.size:
                raise IndexError(f"row {row}, column {column} is outside its block")
            self.numbers[at] = LIMIT if value > LIMIT else -LIMIT if value < -LIMIT else value

    def put_all(self, row: int, values: Numbers) -> None:
        at = self._row_start(row, len(values)) if values else -1
        if at >= 0:
            numbers = self.numbers
            for value in values:
                if value:
                    numbers[at] = LIMIT if value > LIMIT else -LIMIT if value < -LIMIT else value
                at += 1

    def put_bits(self, row: int, mask: int) -> None:
        at = self._row_start(row, mask.bit_length()) if mask > 0 else -1
        if at >= 0:
            numbers = self.numbers
            for column in members(mask):
                numbers[at + column] = 1.0

    def put_tally(self, row: int, things: Numbers) -> None:
        """How many there are of each kind. Blanks are left out."""
        at = self._row_start(row, max(things) + 1) if things else -1
        if at >= 0:
            numbers, many = self.numbers, len(things) > LIMIT
            for thing in things:
                if thing >= 0 and not (many and numbers[at + thing] >= LIMIT):
                    numbers[at + thing] += 1.0

    def _row_start(self, row: int, columns: int) -> int:
        """Where a row begins, or -1 if there is nothing to write."""
        if row < 0 or columns <= 0 or self.planning:
            return -1
        at = self.start + row * self.width
        if columns > self.width or at >= self.size:
            raise IndexError(f"row {row}, column {columns - 1} is outside its block")
        return at

    # Whole blocks.

    def _open_row(self, name: str, labels: Labels) -> None:
        """A quicker `grid`, for a block of one row."""
        if self.planning:
            self.grid(name, ONE, labels)
        else:
            self.start = self.size
            self.width = len(labels)
            self.size += self.width

    def number(self, name: str, value: int) -> None:
        self._open_row(name, ONE)
        if value:
            self.put(0, 0, value)

    def row(self, name: str, labels: Labels, values: Numbers) -> None:
        self._open_row(name, labels)
        if values:
            self.put_all(0, values)

    def one_of(self, name: str, labels: Labels, index: int) -> None:
        self._open_row(name, labels)
        if index >= 0:
            self.put(0, index)

    def word(self, name: str, labels: Labels, label: str) -> None:
        self.one_of(name, labels, labels.index(label) if label in labels else -1)

    def bits(self, name: str, labels: Labels, mask: int) -> None:
        self._open_row(name, labels)
        if mask:
            self.put_bits(0, mask)

    def tally(self, name: str, labels: Labels, things: Numbers) -> None:
        self._open_row(name, labels)
        if things:
            self.put_tally(0, things)

    def each_one_of(self, name: str, rows: Labels, columns: Labels, indexes: Numbers) -> None:
        self.grid(name, rows, columns)
        if indexes and self._row_start(len(indexes) - 1, max(indexes) + 1) >= 0:
            at, width, numbers = self.start, self.width, self.numbers
            for index in indexes:
                if index >= 0:
                    numbers[at + index] = 1.0
                at += width

    # Whole blocks that name seats. They take seat numbers, and lists in the order of those.

    def seat(self, name: str, seat: int) -> None:
        self.one_of(name, self.seats, seat)

    def seat_bits(self, name: str, mask: int) -> None:
        self.bits(name, self.seats, mask)

    def each_seat(self, name: str, rows: Labels, seats: Numbers) -> None:
        self.each_one_of(name, rows, self.seats, seats)

    def by_seat(self, name: str, values: Numbers) -> None:
        self.row(name, self.seats, values)

    def one_by_seat(self, name: str, labels: Labels, indexes: Numbers) -> None:
        self.each_one_of(name, self.seats, labels, indexes)

    def rows_by_seat(self, name: str, labels: Labels, rows: Sequence[Numbers]) -> None:
        self.grid(name, self.seats, labels)
        for seat, values in enumerate(rows):
            self.put_all(seat, values)

    def bits_by_seat(self, name: str, labels: Labels, masks: Numbers) -> None:
        self.grid(name, self.seats, labels)
        for seat, mask in enumerate(masks):
            if mask:
                self.put_bits(seat, mask)

    def tallies_by_seat(self, name: str, labels: Labels, things: Sequence[Numbers]) -> None:
        self.grid(name, self.seats, labels)
        for seat, own in enumerate(things):
            if own:
                self.put_tally(seat, own)


def numbered(count: int) -> Labels:
    return [str(number + 1) for number in range(count)]
