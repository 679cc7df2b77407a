"""What the results of all experiments have."""

from typing import Any

from reports.results.schema import Main, Schema


class Findings(Schema):
    """An experiment leaves the optional fields to whatever conducts it."""

    version: str | None = None
    command: str | None = None
    seed: int
    rules: dict[str, Any]
    rules_text: str
    partial: bool | None = None
    timing: dict[str, float] | None = None


class Named(Schema):
    name: str


class WinRate(Named):
    win_rate: Main
