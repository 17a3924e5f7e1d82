"""What requests may carry."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    model_validator,
)

from petteia.screen.players import COLOURS, MAX_NAME, tidy_line, tidy_name
from petteia.table.state.chat import MAX_CHARACTERS
from petteia.table.state.seating import TimeControl

Text = Annotated[str, Field(max_length=200)]
Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(tidy_name)]
Colour = Annotated[int, Field(ge=0, lt=len(COLOURS), description=", ".join(COLOURS) + ".")]
SeatNumber = Annotated[int, Field(ge=0, le=99)]
DAY = 86_400


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Clocks(Body):
    """Either a bank, or days for each turn."""

    bank: float | None = Field(None, ge=1, le=30 * DAY, description="Seconds for the whole game.")
    increment: float = Field(0, ge=0, le=DAY, description="Seconds that each turn adds to it.")
    days: float | None = Field(None, ge=0.01, le=30)

    @model_validator(mode="after")
    def _one_kind(self) -> Clocks:
        if (self.bank is None) == (self.days is None) or (self.days and self.increment):
            raise ValueError("give either bank, with or without increment, or days")
        return self

    def timing(self) -> TimeControl:
        return TimeControl(self.bank or 0, self.increment, (self.days or 0) * DAY)


class NewTable(Body):
    game: Text
    seats: list[Text] = Field(max_length=12, description='Each "human", "open" or a bot\'s name.')
    solo_opponent: Text = Field("easy", description="The bot of a solo game's second seat.")
    options: dict[Text, Any] = Field(default_factory=dict, max_length=50)
    seed: Text | StrictInt | None = Field(None, description="Digits. The whole table is told it.")
    components: str | None = Field(None, description="The text of a component file.")
    component_set: Text | None = Field(None, description="By default, the game's newest.")
    names: list[Name] = Field(default_factory=list, max_length=12)
    live_score: bool = True
    waiting_room: bool = Field(False, description="Nothing is dealt until the host starts.")
    draw_lots: bool = Field(False, description="Shuffle the seats before the deal.")
    private_messages: bool = False
    hints: bool | None = Field(None, description="By default, only for one person against bots.")
    clocks: Clocks | None = None


class Answer(Body):
    prompt: Text | None
    move: Text
    then: list[Text] = Field(
        default_factory=list, max_length=60, description="Further moves: all are made, or none."
    )


class Undo(Body):
    whole_turn: bool = False


class Claim(Body):
    invitation: Text | None = Field(None, description="The code. A seated caller needs none.")
    name: Name = ""
    seat: SeatNumber | None = Field(None, description="By default, the first that is open.")


class SeatChange(Body):
    name: Name | None = None
    colour: Colour | None = None
    choices: list[StrictBool | StrictInt | Text] | None = Field(
        None, max_length=10, description="The seat's own options, such as its faction."
    )
    move_to: SeatNumber | None = None
    kind: Text | None = Field(None, description='"open", which also leaves it, or a bot\'s name.')


class RoomChange(Body):
    seats: SeatNumber | None = None
    draw_lots: bool | None = None


class Say(Body):
    text: Annotated[str, Field(max_length=MAX_CHARACTERS), AfterValidator(tidy_line)]
    to: SeatNumber | None = Field(None, description="A seat, for a private message.")


class StandIn(Body):
    bot: Text | None = Field(description="Null takes the seat back.")


class Pause(Body):
    paused: bool


class Consent(Body):
    request: Text = Field(description="The id in `undo_request`.")
    agree: bool


class Confirm(Body):
    agree: bool


class Hold(Body):
    hold: bool = Field(True, description="False lets the window close.")


class Hook(Body):
    url: Annotated[str, Field(max_length=500)] | None = Field(description="Null removes it.")


class Share(Body):
    fragment: str = Field(pattern=r"^[A-Za-z0-9_=,-]{0,400}$")
    page: Literal["", "/watch", "/screen"] = ""


class Rematch(Body):
    same_deal: bool = False


class Branch(Body):
    moves: int = Field(ge=0, le=10**9, description="How many of the game's moves stand.")
    seat: SeatNumber = Field(description="The caller's. Bots take the others.")
    bot: Text | None = Field(None, description="For other people's seats. Bots keep their own.")


class Orders(Body):
    orders: dict[Text, Text] = Field(max_length=50)


class MyTables(Body):
    tables: dict[Text, Annotated[list[Text], Field(max_length=16)]] = Field(max_length=1000)
    hidden: list[Text] = Field(default_factory=list, max_length=1000)
