"""What the page may send. Any other key is refused."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from seasim.advice.describing.keys import KEYS
from seasim.reading.inputs import check_keywords
from seasim.web.following.book import Edit
from seasim.web.form import RULES
from simulator.errors import unknown
from simulator.rules import MAX_PLAYERS, Rules

_Opponents = Field(min_length=1, max_length=MAX_PLAYERS - 1)


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Rival(_Request):
    hand_size: int | None = None
    played: list[str] = []
    total: int | None = None


class Position(_Request):
    """The keys of a position file, rules included, and these."""

    model_config = ConfigDict(extra="allow")

    expansions: list[str] = []
    me: str | None = None
    opponent: str | Annotated[list[str | None], _Opponents] | None = None
    thorough: bool = False
    flip: bool = True
    # As version 0.1 spelt some of those keys.
    total: int | None = None
    opponents: Annotated[list[_Rival], _Opponents] = [_Rival()]
    piles: tuple[str | None, str | None] = Field((None, None), strict=False)
    deck_size: int | None = None
    held: str | None = None

    def described(self) -> dict[str, Any]:
        given, rivals = self.model_extra or {}, self.opponents
        check_keywords(given.keys() - RULES.keys(), KEYS)
        older: dict[str, Any] = dict(zip(("left", "right"), self.piles, strict=True))
        older |= {"hand": [], "deck": self.deck_size, "held_event": self.held}
        if "players" not in given and "score" not in given:
            totals = [self.total, *(rival.total for rival in rivals)]
            older["players"] = len(totals)
            older["score"] = None if set(totals) == {None} else [total or 0 for total in totals]
            older["opponent_hand_size"] = [rival.hand_size for rival in rivals]
            older["opponent_played"] = [rival.played or None for rival in rivals]
        return older | given | {"expansions": self.expansions}


class NewMatch(_Request):
    opponents: Annotated[list[str], _Opponents]
    expansions: list[str] = []
    replaces: str | None = None  # version 0.1 dropped that match; now every match is kept


class Answer(_Request):
    option: str


class Choice(Answer):
    step: int


class NewFollowed(_Request):
    opponents: Annotated[list[Annotated[str, Field(max_length=40)]], _Opponents]
    expansions: list[str] = []
    house_rules: dict[str, Any] = {}

    def rules(self) -> Rules:
        for name in self.house_rules.keys() - RULES.keys():
            raise unknown("house rule", name, RULES)
        return Rules(self.expansions, **self.house_rules)


class Correction(_Request):
    step: int
    edit: Edit
    entry: int = 0
