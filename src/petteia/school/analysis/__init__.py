"""The coach: hints, reasons, reviews and puzzles. All of it starts from one seat's view."""
