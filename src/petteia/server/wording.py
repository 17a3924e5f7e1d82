"""What an alert says. It may show on a locked screen, so it tells nothing of the position."""

ALERTS = {
    "turn": "{name}, it is your turn in {title}.",
    "next": "{name}, you are next in {title}, and can answer already.",
    "reminder": "{name}, it is still your turn in {title}, and your time is running out.",
    "start": "{name}, your league game of {title} has started.",
    "ready": "{name}, your table of {title} is full, and waits for you to start it.",
    "clock": "{name}, your clock ran out in {title}. A bot stands in until you return.",
    "replaced": "{name}, the host has given your seat in {title} to a bot until you return.",
    "undo": "{name}, a player asks to take back a move in {title}.",
    "over": "{name}, your game of {title} is over.",
    "trial": "{name}, this is where you will hear of your turns in {title}.",
}
