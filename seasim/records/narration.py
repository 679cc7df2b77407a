"""Telling a match in plain words, from one seat's observations or from the moves in full."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from reports.rounds import outcome
from reports.wording import capital
from seasim.records.notation import SIDES, kind_of
from seasim.records.options import card_words
from seasim.records.recorder import Recorder
from seasim.records.replay import Replay
from seasim.records.written import WrittenRound
from simulator.cards import NO_CARD
from simulator.events import NO_EVENT, Event
from simulator.kinds import Kind
from simulator.moves import Ending, Phase
from simulator.native import members, with_own_cards
from simulator.observations import Observation, Verb
from simulator.observed import Observed, observed

_UNSTATED = -1  # card points that a one-seat record leaves out
_SKIPPED = -1  # in place of an ending
ENDED_THE_GO = "ended the go"


class Line(NamedTuple):
    round: int  # from 1
    move: int | None  # from 1 in each round; None for the deal and for results
    seat: int | None  # who moved
    text: str
    deed: str = ""  # a move in brief, to follow the mover's name


class Narrator(Replay):
    """A replay whose `lines` tell what it has played, which leads up to a fault if there is one."""

    def __init__(self, record: Any, match: int | None = None, seat: int | None = None) -> None:
        super().__init__(record, match)
        self.viewer, self.recorder = seat, Recorder(self.game, self.header.rules)
        self.director.step = self.recorder.step
        self._written: list[WrittenRound | None] = []  # for the rounds that leave cards open

    def on_deal(self) -> None:
        self._written.append(self.open.written if self.open else None)

    def on_skip(self) -> None:
        scored, moves = self.game.table.scored, self.recorder.moves
        moves[:] = [move for move in moves if (move.verb, move.value) != (Verb.EVENT, NO_EVENT)]
        moves.append(Observation(verb=Verb.FINISH, value=_SKIPPED))
        moves += (Observation(s, Verb.SCORE, value=scored[s]) for s in range(len(self.names)))
        moves += (Observation(seat, Verb.WIN) for seat in members(self.game.match.winners))

    @property
    @with_own_cards
    def lines(self) -> list[Line]:
        moves = list(_as_written(observed(self.recorder.moves, self.viewer), self._written))
        while self.awaits_totals and moves[-1].verb in (Verb.SCORE, Verb.WIN):
            moves.pop()
        lines, match = tell(moves, self.names), self.game.match
        if match.phase == Phase.MATCH_OVER and not match.winners:
            lines.append(Line(self.round, None, None, "The match was given up."))
        return lines


def _as_written(moves: list[Observed], rounds: list[WrittenRound | None]) -> Iterator[Observed]:
    """The moves without the cards and card points that the replay invented."""
    each_round, written, number = iter(rounds), None, 0
    for move in moves:
        if move.verb == Verb.DEAL:
            written, number = next(each_round), -1
        if written and (move.verb == Verb.DEAL or move.verb <= Verb.LAST_CHANCE):
            number += 1
            cards = written.moves[number].cards
            if move.verb in (Verb.DUO, Verb.TRIO, Verb.ROB):  # the engine has its own order
                cards = tuple(sorted(cards, key=kind_of))
            blanked = zip(move.cards, cards, strict=True)
            move = replace(move, cards=tuple(NO_CARD if a == NO_CARD else b for a, b in blanked))
        elif written and move.verb == Verb.SHOW:
            last = written.moves[number]
            hand = last.shown if last.seat == move.seat else ()
            hand = hand or dict(enumerate(written.hands)).get(move.seat) or (NO_CARD,) * move.count
            points = dict(enumerate(written.card_points)).get(move.seat)
            move = replace(move, cards=hand, value=_UNSTATED if points is None else points)
        yield move


def tell(moves: Sequence[Observed], names: Sequence[str]) -> list[Line]:
    """A sentence for each deal, move and result, in the past tense, so that a name can be `you`."""
    lines, totals, round_, number, last = list[Line](), [0] * len(names), 0, 0, Verb.END
    for at, move in enumerate(moves):
        if move.verb <= Verb.LAST_CHANCE:
            shown = {m.seat: m for m in _run_of(moves[at + 1 : at + 5], Verb.SHOW)}.get(move.seat)
            aside = _aside(move, last, shown)
            text = _sentence(f"{names[move.seat]} {deed(move, names)}{aside}")
            number, last = number + 1, move.verb
            lines.append(Line(round_, number, move.seat, text, deed(move, names, True) + aside))
            continue
        texts: Iterable[str] = ()
        if move.verb == Verb.DEAL:
            round_, number, last, dealt = round_ + 1, 0, Verb.END, at
            texts = _deal(move, _run_of(moves[:at][::-1], Verb.HOLD, Verb.EVENT), names)
        elif move.verb == Verb.FINISH:
            after = _run_of(moves[at + 1 :], Verb.SCORE, Verb.WIN)
            texts = _results(move.value, [*moves[dealt:at], *after], totals, names)
        lines += (Line(round_, None, None, _sentence(text)) for text in texts)
    return lines


def _run_of(moves: Sequence[Observed], *verbs: Verb) -> list[Observed]:
    return list(takewhile(lambda move: move.verb in verbs, moves))


def _sentence(text: str) -> str:
    return f"{capital(text)}."


def _deal(deal: Observed, before: list[Observed], names: Sequence[str]) -> Iterable[str]:
    left, right = map(card_words, deal.cards)
    yield f"the piles began with the {left} (left) and the {right} (right)"
    if before:
        event, *held = reversed(before)
        holders = "".join(f"; {names[one.seat]} held {Event(one.value).label}" for one in held)
        yield f"the event was {Event(event.value).label}{holders}"


def _results(
    ending: int, moves: list[Observed], totals: list[int], names: Sequence[str]
) -> Iterable[str]:
    """Of a round with these moves. It adds the round's scores to `totals`."""
    points, scored, callers, won = (
        {move.seat: move.value for move in moves if move.verb == verb}
        for verb in (Verb.SHOW, Verb.SCORE, Verb.LAST_CHANCE, Verb.WIN)
    )
    winners = [names[seat] for seat in won]

    def each(figures: Mapping[int, int]) -> str:
        return ", ".join(f"{figures[seat]} for {name}" for seat, name in enumerate(names))

    if ending == Ending.MERMAIDS:
        yield f"{winners[0]} won the match at once, with mermaids"
        return
    if ending == _SKIPPED:
        yield "the rest of the round was not followed"
    elif ending == Ending.EMPTY_DECK:
        yield "the deck ran out, so nobody scored"
    elif _UNSTATED not in points.values():
        yield f"card points: {each(points)}"
        for caller in callers:
            held = points[caller] == max(points.values())
            yield f"{names[caller]} {'won' if held else 'lost'} the bet"
    if ending != Ending.EMPTY_DECK and not scored:
        return
    if ending == Ending.LAST_CHANCE:
        yield f"scored, with colour bonuses: {each(scored)}"
    for seat, score in scored.items():
        totals[seat] += score
    yield f"totals: {each(dict(enumerate(totals)))}"
    if winners:
        yield outcome(won, names)


def _the(cards: Sequence[int], unseen: str = "a card") -> str:
    return unseen if NO_CARD in cards else f"the {card_words(*cards)}"


def deed(move: Observed, names: Sequence[str], brief: bool = False) -> str:
    """What the mover did, to follow their name."""
    verb, cards = move.verb, move.cards
    if verb == Verb.TAKE:
        return f"took {_the(cards)} from the {SIDES[move.place]} pile"
    if verb == Verb.DRAW and len(cards) == 1:
        return f"drew {_the(cards)}, the last of the deck"
    if verb == Verb.DRAW:
        discard = f"{_the(cards[1:])} on the {SIDES[move.place]} pile"
        if brief and cards[0] == NO_CARD:
            return f"drew and discarded {discard}"
        return f"drew two, kept {_the(cards[:1], 'one')} and discarded {discard}"
    if verb in (Verb.DUO, Verb.TRIO):
        return f"laid a {verb.label}: {card_words(*cards)}"
    if verb == Verb.SHIELD:
        return f"laid {_the(cards, 'a shell')} face down, as a shield"
    if verb == Verb.TOP:
        return f"took {_the(cards, 'a card' if len(cards) == 1 else 'two cards')} from the deck"
    if verb == Verb.SEARCH:
        return f"searched the {SIDES[move.place]} pile and took {_the(cards)}"
    if verb == Verb.PEEK:
        rest = f", returning {_the(cards[1:])}" if move.card(1) != NO_CARD else ""
        return f"looked at the top of the deck and kept {_the(cards[:1])}{rest}"
    if verb == Verb.ROB:
        return f"took the laid {card_words(*cards)} from {names[move.place]}"
    if verb == Verb.STEAL:
        return f"stole {_the(cards)} from {names[move.place]}"
    if verb == Verb.SWAP:
        swapped = "a card" if NO_CARD in cards else " for ".join(_the([card]) for card in cards)
        return f"looked at the cards held by {names[move.place]} and swapped {swapped or 'nothing'}"
    return ENDED_THE_GO if verb == Verb.END else f"called {verb.name.replace('_', ' ')}"


def _aside(move: Observed, last: Verb, shown: Observed | None) -> str:
    """Why a move was made, where it was not the player's idea, or what came of it."""
    if move.verb == Verb.TAKE and last in (Verb.TAKE, Verb.DRAW, Verb.TOP):
        return " (angelfish)"
    if move.verb == Verb.TOP and last != Verb.DUO:
        return " (dolphins)" if last == Verb.DRAW else " (stung)"
    if move.verb == Verb.DUO and kind_of(move.cards[1]) == Kind.JELLYFISH:
        return ", stinging the others"
    if shown is None:
        return ""
    stated = move.verb != Verb.END and shown.value != _UNSTATED
    points = f" with {shown.value} card points" if stated else ""
    hand = _the(shown.cards, "the hand") if shown.cards else "an empty hand"
    return points if move.verb == Verb.STOP else f"{points}, and showed {hand}"
