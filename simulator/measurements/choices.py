"""Forcing choices: at each take, keep and call of a match, every option is tried in turn."""

from typing import Annotated

from simulator.cards import KIND_OF
from simulator.kinds import KINDS, Kind
from simulator.measurements.situations import (
    SETS,
    STAGES,
    ZONES,
    lead_of,
    stage_of,
    zone_of,
)
from simulator.moves import EVERY_CALL, Call, Phase, Place
from simulator.native import Row, Struct, entry, kernel, local, members, struct
from simulator.play import Lineup, view_of
from simulator.rollouts.loop import Rollouts, branch
from simulator.scoring import COLLECTIONS
from simulator.state import Game
from simulator.tally import BATCHES
from simulator.view import View, knowledge_of

# The last bin of each row also counts everything beyond it.
HELD_BINS, DUEL_BINS, UNSEEN_BINS = 4, 3, 6
MOST_LEAD = 12
LEAD_BINS = 2 * MOST_LEAD + 1


@struct
class Edge(Struct):
    """How much better one option did than another, summed over cases, in `CERTAIN` units."""

    cases: int
    total: int

    def add(self, edge: int) -> None:
        self.cases += 1
        self.total += edge


@struct
class ChoiceBatch(Struct):
    # By stage, kind, and how many of the kind the player has.
    keeps: Annotated[Row[Row[Row[Edge]]], STAGES, KINDS, HELD_BINS]  # over the other card drawn
    takes: Annotated[Row[Row[Row[Edge]]], STAGES, KINDS, HELD_BINS]  # from a pile, over drawing
    # Keeping a set's card, by stage, set, how many the player has, and how many more are unseen.
    set_keeps: Annotated[Row[Row[Row[Row[Edge]]]], STAGES, len(SETS), HELD_BINS, UNSEEN_BINS]
    # Keeping an octopus over the shell drawn with it, by the octopuses and the shells held.
    duels: Annotated[Row[Row[Edge]], DUEL_BINS, DUEL_BINS]
    # Over playing on, by zone and lead.
    stops: Annotated[Row[Row[Edge]], ZONES, LEAD_BINS]
    bets: Annotated[Row[Row[Edge]], ZONES, LEAD_BINS]


@struct
class Choices(Struct):
    tried: Rollouts
    batches: Annotated[Row[ChoiceBatch], BATCHES]


@kernel
def lead_bin(view: View) -> int:
    return MOST_LEAD + max(-MOST_LEAD, min(lead_of(view), MOST_LEAD))


@kernel
def _count_card(view: View, card: int, edge: int, edges: Row[Row[Row[Edge]]]) -> None:
    kind = KIND_OF[card]
    edges[stage_of(view)][kind][min(view.count(kind), HELD_BINS - 1)].add(edge)


@kernel
def _count_keep(view: View, tried: Rollouts, batch: ChoiceBatch) -> None:
    for number in range(2):
        card, other = view.drawn(number), view.drawn(1 - number)
        kind, edge = KIND_OF[card], tried.outcomes[card].win - tried.outcomes[other].win
        _count_card(view, card, edge, batch.keeps)
        if COLLECTIONS >> kind & 1:
            held, unseen = min(view.count(kind), HELD_BINS - 1), view.unseen(kind)
            by_unseen = batch.set_keeps[stage_of(view)][kind - Kind.SHELL][held]
            by_unseen[min(unseen, UNSEEN_BINS - 1)].add(edge)
        if kind == Kind.OCTOPUS and KIND_OF[other] == Kind.SHELL:
            octopuses = min(view.count(Kind.OCTOPUS), DUEL_BINS - 1)
            batch.duels[octopuses][min(view.count(Kind.SHELL), DUEL_BINS - 1)].add(edge)


@kernel
def _count_take(view: View, tried: Rollouts, batch: ChoiceBatch) -> None:
    for pile in members(knowledge_of(view).legal ^ 1 << Place.DECK):
        edge = tried.outcomes[pile].win - tried.outcomes[Place.DECK].win
        _count_card(view, view.top(pile), edge, batch.takes)


@kernel
def _count_call(view: View, tried: Rollouts, batch: ChoiceBatch) -> None:
    zone, lead = zone_of(view), lead_bin(view)
    playing_on = tried.outcomes[Call.CONTINUE].win
    batch.stops[zone][lead].add(tried.outcomes[Call.STOP].win - playing_on)
    batch.bets[zone][lead].add(tried.outcomes[Call.LAST_CHANCE].win - playing_on)


@kernel
def _is_studied(view: View) -> bool:
    phase = knowledge_of(view).phase
    if phase == Phase.TAKE:
        return view.can(Place.DECK)
    return phase == Phase.KEEP or (phase == Phase.CALL and knowledge_of(view).legal == EVERY_CALL)


@entry
def force_choice(choices: Choices, game: Game, lineup: Lineup, batch: int) -> int:
    """A `Study` of what each option is worth."""
    match, view, tried = game.match, view_of(game, local(View)), choices.tried
    if not _is_studied(view):
        return True
    if not branch(game, lineup, match.legal, tried):
        return False
    if match.phase == Phase.TAKE:
        _count_take(view, tried, choices.batches[batch])
    elif match.phase == Phase.KEEP:
        _count_keep(view, tried, choices.batches[batch])
    else:
        _count_call(view, tried, choices.batches[batch])
    return True
