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


class AdviceRequest(_Request):
    """The keys of a position file, rules included, and these."""

    model_config = ConfigDict(extra="allow")

    expansions: list[str] = []
    me: str | None = None
    opponent: str | Annotated[list[str | None], _Opponents] | None = None
    thorough: bool = False
    flip: bool = True

    def described(self) -> dict[str, Any]:
        given = self.model_extra or {}
        check_keywords(given.keys() - RULES.keys(), KEYS)
        return given | {"expansions": self.expansions}


class NewMatch(_Request):
    opponents: Annotated[list[str], _Opponents]
    expansions: list[str] = []


class Tap(_Request):
    step: int
    option: str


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
