"""A view as a fixed number of numbers, for learning programs.

A game's `observation.Observer` writes the same named blocks, in the same order, whatever the
position. So the one piece of code gives both the numbers and their layout.
"""

from __future__ import annotations

from array import array
from typing import Any, Final

from petteia.engine.numbering import bits as members

Labels = list[str]
Numbers = tuple[int, ...] | list[int]

LIMIT: Final = 1000  # numbers are clipped to plus or minus this
ONE: Final[Labels] = [""]


class Sheet:
    """Writes an observation, block by block. With no `size` it only records the layout.

    Seats are written from the viewer on, clockwise. A negative index, for none, is skipped.
    """

    def __init__(self, seats: Labels, viewer: int, size: int = 0) -> None:
        self.seats = seats
        self.viewer = viewer
        self.count = len(seats)
        self.order = [(viewer + i) % self.count for i in range(self.count)]
        self.numbers: Any = array("f", bytes(4 * size))
        self.layout: dict[str, tuple[int, list[Labels]]] = {}  # each block's start and axes
        self.planning = size == 0
        self.size = 0
        self.start = 0
        self.width = 1

    def place(self, seat: int) -> int:
        """A seat's index along an axis of seats."""
        return seat if seat < 0 else (seat - self.viewer) % self.count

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
        self.one_of(name, self.seats, self.place(seat))

    def seat_mask(self, mask: int) -> int:
        return (mask >> self.viewer | mask << self.count - self.viewer) & (1 << self.count) - 1

    def seat_bits(self, name: str, mask: int) -> None:
        self.bits(name, self.seats, self.seat_mask(mask))

    def each_seat(self, name: str, rows: Labels, seats: Numbers) -> None:
        self.each_one_of(name, rows, self.seats, [self.place(seat) for seat in seats])

    def by_seat(self, name: str, values: Numbers) -> None:
        self.row(name, self.seats, [values[seat] for seat in self.order])

    def one_by_seat(self, name: str, labels: Labels, indexes: Numbers) -> None:
        self.each_one_of(name, self.seats, labels, [indexes[seat] for seat in self.order])

    def rows_by_seat(self, name: str, labels: Labels, rows: list[Numbers]) -> None:
        self.grid(name, self.seats, labels)
        for row, seat in enumerate(self.order):
            self.put_all(row, rows[seat])

    def bits_by_seat(self, name: str, labels: Labels, masks: Numbers) -> None:
        self.grid(name, self.seats, labels)
        for row, seat in enumerate(self.order):
            self.put_bits(row, masks[seat])

    def tallies_by_seat(self, name: str, labels: Labels, things: list[Numbers]) -> None:
        self.grid(name, self.seats, labels)
        for row, seat in enumerate(self.order):
            self.put_tally(row, things[seat])


def numbered(count: int) -> Labels:
    return [str(number + 1) for number in range(count)]
