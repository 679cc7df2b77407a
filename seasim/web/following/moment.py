"""The game after some entries."""

import json
from collections.abc import Sequence
from functools import lru_cache

from reports.rounds import is_scored
from seasim.records.completion import checked
from seasim.records.notation import Move, write_move
from seasim.records.replay import Replay
from seasim.web.following.entries import ME, BookEntry, Record, cut_short, rounds_of
from seasim.web.following.playing import Misfit, PlayedRound
from seasim.web.following.sight import Sight
from simulator.moves import Ending, Phase
from simulator.rounds import start_match
from simulator.state import Game


class Moment:
    """Raises `Misfit` unless the entries fit together. `seed` is for the latest round."""

    def __init__(self, header: Record, entries: Sequence[BookEntry], seed: int = 0) -> None:
        self.header, self.entries, self.names = header, list(entries), header["names"]
        self.seed, self.rounds = seed, list[PlayedRound]()
        for number, entry in enumerate(rounds := rounds_of(entries, len(self.names)), 1):
            before = self.rounds[-1] if self.rounds else None
            if before and not _is_settled(before):
                raise Misfit("the round before is not over")
            text = json.dumps([header, entry])
            self.rounds.append(_played(text, before, seed * (number == len(rounds))))
        if self.rounds:
            self.game, self.sight = self.rounds[-1].game, self.rounds[-1].sight
        else:
            start_match(game := Replay(header).game, 0, 0)
            self.game, self.sight = game, Sight(game)

    def then(self, *entries: BookEntry) -> "Moment":
        whole = [*self.entries, *entries]
        for earlier, entry in zip([None, *whole], whole, strict=False):
            if not entry.deal and not entry.abandons and not _may_follow(earlier, entry):
                raise Misfit("that does not belong here")
        moment = Moment(self.header, whole, self.seed)
        if any(_has_early_results(played) for played in moment.rounds):
            raise Misfit("the round is not over")
        return moment

    def during(self, move: Move, phase: Phase) -> Game:
        """The game at a phase within the user's next move, so with the cards that it shows them."""
        later = self.then(BookEntry(seat=ME, move=write_move(move)))
        return Game.from_buffer_copy(later.rounds[-1].mine[phase])

    @property
    def abandoned(self) -> bool:
        return any(entry.abandons for entry in self.entries[-1:])

    @property
    def skipped(self) -> bool:
        return any(played.skipped for played in self.rounds[-1:])

    @property
    def unscored(self) -> list[int]:
        """The seats whose points are still to be entered."""
        return _unscored(self.rounds[-1]) if self.rounds else []

    @property
    def between_rounds(self) -> bool:
        return self.game.match.phase >= Phase.ROUND_OVER and not self.unscored

    @property
    def is_over(self) -> bool:
        return self.abandoned or (self.between_rounds and self.game.match.phase == Phase.MATCH_OVER)

    def record(self) -> Record:
        """A record has no way to pick a round up, so there it is skipped to its scores."""
        first = self.entries[0].seat if self.entries else ME
        record = self.header | {"first": first, "rounds": list(map(_as_recorded, self.rounds))}
        latest = self.rounds[-1].entry if self.rounds else {}
        unrecorded_win = "table" in latest and self.game.table.ending == Ending.MERMAIDS
        if self.abandoned or unrecorded_win:
            record["abandoned"] = True
        elif "winners" in latest:
            record["winners"] = latest["winners"]
        return checked(record) if self.rounds else record


@lru_cache(maxsize=256)  # every tap asks for every round again
def _played(text: str, before: PlayedRound | None, seed: int) -> PlayedRound:
    header, entry = json.loads(text)
    return PlayedRound(header, before, entry, seed)


def _may_follow(earlier: BookEntry | None, entry: BookEntry) -> bool:
    if earlier is None or earlier.scores or earlier.mermaids:
        return False
    return not earlier.result or bool(entry.result or entry.scores)


def _has_early_results(played: PlayedRound) -> bool:
    stated = "hands" in played.entry or "card_points" in played.entry
    return stated and not is_scored(played.game)


def _unscored(played: PlayedRound) -> list[int]:
    game, players = played.game, played.header.players
    bet = game.table.ending == Ending.LAST_CHANCE
    stated = played.entry.get("colour_bonuses" if bet else "card_points", [None] * players)
    seats = range(players) if is_scored(game) else ()
    return [seat for seat in seats if stated[seat] is None and not played.sight.knows_cards(seat)]


def _is_settled(played: PlayedRound) -> bool:
    return played.game.match.phase >= Phase.ROUND_OVER and not _unscored(played)


def _as_recorded(played: PlayedRound) -> Record:
    """Stating the totals spares the solver the proof that they follow from the rest."""
    entry, game, players = played.entry, played.game, played.header.players
    counted = _is_settled(played) and game.table.ending != Ending.MERMAIDS
    scores, totals = list(game.table.scored)[:players], list(game.match.totals)[:players]
    if "table" in entry:
        return cut_short(entry) | ({"scores": scores} if counted else {})
    if _unscored(played):
        return cut_short(entry)
    return entry | ({"totals": totals} if counted else {})
