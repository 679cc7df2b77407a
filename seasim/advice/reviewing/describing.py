"""A judged decision's habit, its reasons and the table, as far as the record says."""

from collections.abc import Sequence
from typing import Any

from reports.advice import habits
from reports.results.review import SeenPlayer, SeenTable
from seasim.advice.explaining import reasons
from seasim.advice.explaining.question import Question
from seasim.advice.reviewing.judge import Judged
from seasim.records.alternatives import agreed
from seasim.records.options import card_words
from simulator.cards import NO_CARD, unpack
from simulator.events import Event
from simulator.moves import Phase
from simulator.native import members
from simulator.state import Game


def habit(judged: Judged) -> str | None:
    """The sort of choice that it was, so that like ones can be counted together."""
    sorts = set()
    for game, its, _ in judged.views:
        phase, tops = Phase(game.match.phase), [pile.top for pile in game.table.piles]
        sorts.add(habits.in_words(phase, its[judged.played], its[judged.rival], tops))
    return sorts.pop() if len(sorts) == 1 else None


def why(judged: Judged, names: Sequence[str]) -> list[str]:
    question = Question.of_views(judged.views, names)
    return reasons.why(question, judged.ranking, judged.rival, judged.played)


def position(judged: Judged, names: Sequence[str]) -> SeenTable:
    return SeenTable.from_json(agreed([_position(view.game, names) for view in judged.views]))


def _position(game: Game, names: Sequence[str]) -> dict[str, Any]:
    table, turn, count = game.table, game.match.turn, game.match.setup.players
    tops = [None if pile.top == NO_CARD else card_words(pile.top) for pile in table.piles]
    players = [_player(game, (turn + later) % count, names) for later in range(count)]
    return SeenTable(deck_size=table.deck_size, tops=tops, players=players).to_json()


def _player(game: Game, seat: int, names: Sequence[str]) -> SeenPlayer:
    match, table, shown = game.match, game.table, game.table.shown[seat]
    holding, face_up = game.seats[seat].holding, seat == match.turn or table.revealed >> seat & 1
    known = holding.hand if face_up else shown.known.bag + game.seats[match.turn].known[seat].bag
    melds = [table.melds[number] for number in range(table.meld_count)]
    laid = [card for m in melds if m.owner == seat for card in (m.first, m.second, m.starfish)]
    return SeenPlayer(
        name=names[seat],
        total=match.totals[seat],
        points=holding.points if face_up else None,
        hand_size=shown.hand_size,
        hand=[card_words(card) for card in unpack(known)],
        laid=[card_words(card) for card in laid if card != NO_CARD],
        events=[Event(event).label for event in members(match.events_of(seat))],
        betting=table.caller == seat,
    )
