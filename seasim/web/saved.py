"""A game as the page stores it."""

import secrets
import time
from codecs import BOM_UTF8
from contextlib import suppress
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, FiniteFloat

from seasim.records.header import names_of, read_header
from simulator.errors import whole_number

_YEAR_3000 = 32_503_680_000


class Tries(BaseModel):
    """How far the user has got with a puzzle. It outlives the review that set the puzzle."""

    tries: int = 0
    solved: bool = False
    streak: int = 0  # right answers in a row, each given when it was due
    due: FiniteFloat | None = None  # when to ask again


class Loss(BaseModel):
    """A decision that can be a puzzle."""

    key: str
    loss: FiniteFloat
    error: bool
    habit: str | None


class Gist(BaseModel):
    """What lists need of the review of the user's seat."""

    stamp: str | None = None
    errors: int = 0
    losses: list[Loss] = []  # the costliest first


class _Round(BaseModel, strict=True):
    moves: list[str] = []
    totals: list[int] | None = None


class _Play(BaseModel, strict=True):
    expansions: list[str]
    rounds: list[_Round]
    winners: list[int] | None = None


class _Practice(BaseModel, strict=True):
    seed: int
    answers: list[str]
    told: int
    strategies: list[str]


class Saved(BaseModel, extra="allow"):  # so that a change keeps any keys of the user's own
    format: Literal[1] = 1
    id: str = Field(default_factory=lambda: secrets.token_hex(12))
    kind: Literal["practice", "followed", "imported"]
    owner: str | None = None  # the browser that began it
    started: float = Field(default_factory=time.time, ge=0, lt=_YEAR_3000)  # or was imported
    played: float = Field(default_factory=time.time, ge=0, lt=_YEAR_3000)  # when last
    seat: int | None  # the user's, if it is known
    record: dict[str, Any]
    play: dict[str, Any] = {}  # what else it takes to go on
    reviewed: Gist = Gist()
    puzzles: dict[str, Tries] = {}

    @classmethod
    def read(cls, data: bytes) -> Self:
        """Raises `ValueError` unless it has the shape of a game. The moves are not replayed."""
        saved = cls.model_validate_json(data.removeprefix(BOM_UTF8))
        players, play = read_header(saved.record).players, _Play.model_validate(saved.record)
        for seat in (saved.seat or 0, *(play.winners or ())):
            whole_number("a seat", seat, 0, players - 1)
        if any(entry.totals is not None and len(entry.totals) != players for entry in play.rounds):
            raise ValueError("there is not one total for each player")
        if saved.kind == "practice":
            _Practice.model_validate(saved.play | {"strategies": saved.record.get("strategies")})
        if saved.kind == "followed":
            header = saved.play.get("header", {})
            if not names_of(header, read_header(header).players):
                raise ValueError("the players have no names")
        return saved

    @property
    def date(self) -> float | None:
        """When the game began, unless it was imported and does not say."""
        with suppress(KeyError, OSError, OverflowError, TypeError, ValueError):
            if (stated := datetime.fromisoformat(self.record["started"]).timestamp()) >= 0:
                return min(stated, _YEAR_3000)
        return None if self.kind == "imported" else self.started

    @property
    def is_over(self) -> bool:
        return bool(self.record.keys() & {"winners", "conceded"} or self.record.get("abandoned"))
