"""What the page may send. Any other key is refused."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from seasim.advice.assumptions import DEFAULT_STRATEGY
from simulator.rules import MAX_PLAYERS

_Opponents = Field(min_length=1, max_length=MAX_PLAYERS - 1)


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Rival(_Request):
    hand_size: int | None = None
    played: list[str] = []
    total: int | None = None


class Position(_Request):
    """The end of a go. What is left out is sampled."""

    expansions: list[str] = []
    hand: list[str] = []
    played: list[str] = []
    total: int | None = None
    opponents: Annotated[list[Rival], _Opponents] = [Rival()]
    piles: Annotated[list[str | None], Field(min_length=2, max_length=2)] = [None, None]
    deck_size: int | None = None
    event: str | None = None
    held: str | None = None
    opponent: str = DEFAULT_STRATEGY
    thorough: bool = False


class NewMatch(_Request):
    opponents: Annotated[list[str], _Opponents]
    expansions: list[str] = []
    replaces: str | None = None  # the match that the player is giving up


class Choice(_Request):
    step: int
    option: str
