"""What a table refuses."""

NO_TABLE = (
    "There is no such table. Its host may have deleted it. If not, ask them for the link again."
)


class Refused(Exception):
    """A request that changed nothing. `status` is the HTTP status that fits it."""

    def __init__(self, status: int, reason: str, retry_after: int | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.reason = reason
        self.retry_after = retry_after


class Damaged(Refused):
    """A stored table that does not decode or replay."""

    def __init__(self) -> None:
        reason = "This game is damaged in the database and does not replay; it is kept as it is."
        super().__init__(503, reason)


class Busy(Refused):
    """No worker was free in time."""

    def __init__(self) -> None:
        super().__init__(429, "The bots are too busy just now; try again in a minute.", 60)


class WriteConflict(Exception):
    """Someone else made, changed or deleted the stored table first."""
