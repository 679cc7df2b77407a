"""`--decision-rows`: a further table for `--rows`, with a row for each decision."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from seasim.records.options import option_key
from seasim.running.faults import fault_error
from seasim.running.jobs import Counts, LineupJob, Stop, set_table
from seasim.running.journal import NOTHING, Played
from seasim.running.row_files import Columns, RowFiles, categories, columns_of, counts_of, joined
from simulator.cards import CARD_NUMBERS, CARDS, NAMES, NO_CARD
from simulator.measurements.decision_rows import DecisionPage, DecisionRow, fill_decisions
from simulator.moves import Phase
from simulator.state import Game
from strategies.policies import DECISION_NAMES

_OF_THE_ROUND = (
    *("card_points", "colour_bonus", "hand_size"),
    *("rival_cards", "rival_points", "deck_size"),
)


@dataclass(frozen=True)
class DecisionRows(LineupJob):
    """A job that returns the fields of `DecisionRow`, as `decisions.<field>`."""

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        game, lineup = set_table(self.contenders, self.rules, self.fresh_deals)
        page, last = DecisionPage(number=first * len(self.contenders)), end * len(self.contenders)
        pages = list[Columns]()
        with stop.watching(lineup):
            while not pages or (page.number < last and not lineup.cancelled):
                count = fill_decisions(game, lineup, page, self.seed, last)
                if game.match.phase == Phase.FAULT:
                    table = self.contenders, self.rules, self.seed
                    raise fault_error(game, lineup, *table, page.number)
                pages.append(columns_of("decisions", page.rows, DecisionRow, count))
        return joined(pages)


def _decision_columns(fields: Columns, names: list[str]) -> dict[str, Any]:
    import pyarrow as pa

    undealt = fields["phase"] == Phase.EVENT  # the state still has the cards of the round before
    kinds, kind = np.unique(fields["phase"] * CARD_NUMBERS + fields["option"], return_inverse=True)
    keys = [_key(*divmod(int(pair), CARD_NUMBERS)) for pair in kinds]
    answers, answer = np.unique(keys, return_inverse=True)
    cards = {
        key: categories(
            np.searchsorted(CARDS, fields[key]),
            list(NAMES.values()),
            missing=undealt | (fields[key] == NO_CARD),
        )
        for key in ("left_top", "right_top", "rejected")
    }
    hand = counts_of(fields["hand_kinds"])
    return {
        "round": fields["round"] + 1,
        "move": fields["move"],
        "turn": pa.array(fields["goes"], mask=undealt),
        "seat": fields["seat"],
        "strategy": categories(fields["strategy"], names),
        "decision": categories(fields["phase"], list(DECISION_NAMES)),
        "answer": categories(answer[kind], answers.tolist()),
        **{name: fields[name] for name in ("option", "options", "total", "rival_total")},
        **{name: pa.array(fields[name], mask=undealt) for name in _OF_THE_ROUND},
        **cards,
        **{f"hand_{kind}": pa.array(held, mask=undealt) for kind, held in hand.items()},
        "last_chance": (fields["last_chance"] == 1) & ~undealt,
    }


def _key(phase: int, option: int) -> str:
    game = Game()
    game.match.phase = phase
    return option_key(game, option)


@dataclass(frozen=True)
class DecisionFiles(RowFiles):
    block: ClassVar[int] = 2**9  # a deal has hundreds of decisions
    tables: ClassVar = {"decisions": _decision_columns}

    def rewind(self, written: Played) -> Played:
        """Files from before the hand was a column are written again, so that all are alike."""
        written, first = super().rewind(written), self._part("decisions", 0)
        import pyarrow.parquet as pq

        return written if first.exists() and "rejected" in pq.read_schema(first).names else NOTHING
