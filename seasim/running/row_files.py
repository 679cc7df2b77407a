"""`--rows DIR`: a row for each match, round and hand, as three folders of Parquet files."""

import importlib.util
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seasim.reading.inputs import conditions, labels_of
from seasim.running.faults import fault_error
from seasim.running.files import check_writable
from seasim.running.jobs import Counts, LineupJob, Stop, set_table
from seasim.running.journal import NOTHING, Played
from simulator.errors import SeasimError, install_hint
from simulator.events import NO_EVENT, Event
from simulator.kinds import KIND_FIELD, KIND_SHIFT, Kind
from simulator.measurements.rows import HandRow, MatchRow, Page, RoundRow, fill_page
from simulator.moves import Ending, Phase
from simulator.scoring import Source
from simulator.state import NOBODY
from simulator.writing import write_whole

ROWS_FORMAT = 1
_TABLES = ("matches", "rounds", "hands", "decisions")  # a new run replaces all, whichever it writes
_PART = re.compile(r"part-\d{8}\.parquet")
_WIDE = ("number", "kinds", "first_kinds", "hand_kinds")  # the other fields fit 16 bits
Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Rows(LineupJob):
    """A job that returns the fields of `simulator.measurements.rows`, as `<table>.<field>`."""

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        game, lineup = set_table(self.contenders, self.rules, self.fresh_deals)
        players = len(self.contenders)
        number, last = first * players, end * players
        page, pages = Page(), list[Columns]()
        with stop.watching(lineup):
            while not pages or (number < last and not lineup.cancelled):
                number = fill_page(game, lineup, page, self.seed, number, last)
                if game.match.phase == Phase.FAULT:
                    raise fault_error(game, lineup, self.contenders, self.rules, self.seed, number)
                pages.append(
                    columns_of("matches", page.matches, MatchRow, page.match_count)
                    | columns_of("rounds", page.rounds, RoundRow, page.round_count)
                    | columns_of("hands", page.hands, HandRow, page.round_count * players)
                )
        return joined(pages)


def columns_of(table: str, rows: Any, row_type: Any, count: int) -> Columns:
    array = np.frombuffer(rows, np.dtype(row_type), count)
    return {
        f"{table}.{name}": array[name].astype(np.int64 if name in _WIDE else np.int16)
        for name in array.dtype.names or ()
    }


def joined(pieces: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}


def _match_columns(fields: Columns, names: list[str]) -> dict[str, Any]:
    seats = np.arange(len(names))
    won = fields["winners"][:, None] >> seats & 1
    winners = won.sum(1)
    winner = (fields["strategy"][:, seats] * won).sum(1)
    by_seat = {"total": fields["total"], "win": won / np.maximum(winners, 1)[:, None]}
    return {
        "rounds": fields["rounds"],
        "finished": winners > 0,
        "winner": categories(winner, names, missing=winners != 1),
        "by_mermaids": fields["ending"] == Ending.MERMAIDS,
        **_seat_columns(fields["strategy"], by_seat, names),
    }


def _round_columns(fields: Columns, names: list[str]) -> dict[str, Any]:
    import pyarrow as pa

    by_seat = {name: fields[name] for name in ("card_points", "colour_bonus", "scored", "total")}
    events = [event.label for event in Event]
    return {
        "round": fields["round"] + 1,
        "starter": fields["starter"],
        "turns": fields["goes"],
        "ending": categories(fields["ending"], [ending.label for ending in Ending]),
        "caller": pa.array(fields["caller"], mask=fields["caller"] == NOBODY),
        "bet_won": pa.array(fields["bet_won"] == 1, mask=fields["ending"] != Ending.LAST_CHANCE),
        "event": categories(fields["event"], events, missing=fields["event"] == NO_EVENT),
        **_seat_columns(fields["strategy"], by_seat, names),
    }


def _hand_columns(fields: Columns, names: list[str]) -> dict[str, Any]:
    import pyarrow as pa

    first = np.column_stack([*counts_of(fields["first_kinds"]).values()])
    ending, winners = fields["ending"], fields["winners"]
    calls = [Ending.STOP.label, Ending.LAST_CHANCE.label]
    bet = (fields["called"] == 1) & (ending == Ending.LAST_CHANCE)
    return {
        "round": fields["round"] + 1,
        "seat": fields["seat"],
        "strategy": categories(fields["strategy"], names),
        "first_card": categories(first.argmax(1), [kind.label for kind in Kind], ~first.any(1)),
        **counts_of(fields["kinds"]),
        **{
            f"{source.label}_points": fields["sources"][:, source]
            for source in Source
            if source != Source.COLOUR_BONUS
        },
        **{name: fields[name] for name in ("card_points", "colour_bonus", "scored")},
        "call": categories(ending != Ending.STOP, calls, missing=fields["called"] == 0),
        "bet_won": pa.array(fields["bet_won"] == 1, mask=~bet),
        "ending": categories(ending, [ending.label for ending in Ending]),
        "won_round": fields["scored"] > fields["best_other_scored"],
        "win": (winners >> fields["seat"] & 1) / np.maximum(np.bitwise_count(winners), 1),
    }


def counts_of(kinds: NDArray[Any]) -> Columns:
    """A column for each kind of card, from their packed counts."""
    return {k.label: (kinds >> KIND_SHIFT[k] & KIND_FIELD[k]).astype(np.int8) for k in Kind}


def _seat_columns(strategies: NDArray[Any], by_seat: Columns, names: list[str]) -> dict[str, Any]:
    seats = range(len(names))
    return {f"strategy_{seat}": categories(strategies[:, seat], names) for seat in seats} | {
        f"{name}_{seat}": values[:, seat] for name, values in by_seat.items() for seat in seats
    }


def categories(codes: NDArray[Any], labels: list[str], missing: ArrayLike | None = None) -> Any:
    import pyarrow as pa

    return pa.DictionaryArray.from_arrays(pa.array(codes.astype(np.int8), mask=missing), labels)


@dataclass(frozen=True)
class RowFiles:
    """One file of each table for every block. Each names its run, so no other run's is replaced."""

    block: ClassVar[int] = 2**15
    tables: ClassVar = {"matches": _match_columns, "rounds": _round_columns, "hands": _hand_columns}

    path: Path
    job: LineupJob

    def check(self, overwrite: bool) -> None:
        _require_pyarrow()
        for table in self.tables:
            check_writable(self.path / table, "--rows")
        if self.files() and not overwrite:
            raise SeasimError(f"{self.path} holds rows; choose another --rows, or add --overwrite")
        for part in self.files():
            if _description_in(part) is None:
                raise SeasimError(f"{part} is not from a seasim run; choose another --rows")

    def rewind(self, written: Played) -> Played:
        _require_pyarrow()
        parts = set(self.files())
        if parts and _description_in(min(parts)) != self._description:
            raise SeasimError(
                f"{self.path} is not as this run left it; "
                "move it away, and resuming will write it anew"
            )
        needed = range(0, written.deals, self.block)
        complete = all(self._part(table, deal) in parts for table in self.tables for deal in needed)
        return written if complete else NOTHING

    def write(self, written: Played, pieces: Sequence[Counts]) -> Counts:
        import pyarrow as pa
        import pyarrow.parquet as pq

        fields, names = joined(pieces), labels_of(self.job.contenders)
        per_deal = 1 if self.job.fresh_deals else len(names)
        for table, columns in self.tables.items():
            own = {k.partition(".")[2]: v for k, v in fields.items() if k.startswith(f"{table}.")}
            numbers = {"match": own["number"] + 1, "deal": own["number"] // per_deal + 1}
            rows = pa.table(numbers | columns(own, names), metadata={"seasim": self._description})
            content = pa.BufferOutputStream()
            pq.write_table(rows, content, compression="zstd")
            (self.path / table).mkdir(parents=True, exist_ok=True)
            write_whole(self._part(table, written.deals), content.getvalue().to_pybytes())
        return {}

    @property
    def _description(self) -> bytes:
        job = self.job
        made = conditions(job.rules, len(job.contenders), job.seed)
        strategies = [contender.spec for contender in job.contenders]
        about = {"format": ROWS_FORMAT, "seed": job.seed, "rules": made["rules"]}
        dealing = {"fresh_deals": True} if job.fresh_deals else {}
        return json.dumps(about | dealing | {"strategies": strategies}).encode()

    def _part(self, table: str, deal: int) -> Path:
        return self.path / table / f"part-{deal // self.block:08}.parquet"

    def files(self) -> list[Path]:
        files = (file for table in _TABLES for file in (self.path / table).glob("part-*"))
        return [file for file in files if _PART.fullmatch(file.name)]


def _require_pyarrow() -> None:
    if importlib.util.find_spec("pyarrow") is None:
        raise SeasimError(f"--rows needs pyarrow; {install_hint('pyarrow')}")


def _description_in(part: Path) -> bytes | None:
    import pyarrow.parquet as pq

    try:
        return (pq.read_schema(part).metadata or {}).get(b"seasim")
    except (OSError, ValueError):
        return None
