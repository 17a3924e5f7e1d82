"""What requests may carry."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

from petteia.screen.company import MAX_NAME, tidy_name

Text = Annotated[str, Field(max_length=200)]
Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(tidy_name)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewTable(Body):
    game: Text
    seats: list[Text] = Field(max_length=12, description='Each "human", "open" or a bot\'s name.')
    options: dict[Text, Any] = Field(default_factory=dict, max_length=50)
    seed: Text | StrictInt | None = Field(None, description="Digits. The whole table is told it.")
    names: list[Name] = Field(default_factory=list, max_length=12)
    live_score: bool = True


class Answer(Body):
    prompt: Text | None
    move: Text
    then: list[Text] = Field(
        default_factory=list, max_length=60, description="Further moves: all are made, or none."
    )


class Undo(Body):
    whole_turn: bool = False


class Claim(Body):
    invitation: Text
    name: Name = ""


class Rematch(Body):
    same_deal: bool = False


class Orders(Body):
    orders: dict[Text, Text] = Field(max_length=50)


class Shelf(Body):
    tables: dict[Text, list[int]] = Field(max_length=1000, description="By id, the caller's seats.")
