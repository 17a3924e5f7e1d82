"""Teaching: lessons on the real table, and the review of a finished game. It names no game."""
