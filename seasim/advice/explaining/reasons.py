"""Why one option beats another, in sentences that a player could repeat at the table.

Advice, hints and review all ask `reasons`. Each sentence states a fact that the player can see, or
a figure from the play-outs that ranked the options.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reports.wording import counted, whole_percent
from seasim.advice.explaining.facts import facts
from seasim.advice.explaining.outcomes import Pooled, close_words, joined_words, pooled
from seasim.advice.explaining.question import Question, briefly
from seasim.advice.judging.ranking import Ranking
from seasim.reading.card_words import kind_name
from seasim.statistics.intervals import ratio
from simulator.cards import NO_KIND
from simulator.moves import Call, Phase
from simulator.rollouts.endings import DISCARD_TAKEN, JOINED, Close

MOST_REASONS = 3
_LIKELY = (0.1, 0.9)  # the quantiles between which an opponent's points probably lie
_WORTH_SAYING = 0.03  # a chance, or a gap between two
_ROUNDING = 0.2  # of a gap between four figures in tenths
_RIVAL_CALLS = (Close.RIVAL_STOPS, Close.RIVAL_BET_HOLDS, Close.RIVAL_BET_FAILS)
_JOINED, _TAKEN = ((bit, JOINED | DISCARD_TAKEN) for bit in (JOINED, DISCARD_TAKEN))


def reasons(question: Question, ranking: Ranking, better: int, worse: int) -> list[str]:
    """`ranking` is of `question`, and has both options."""
    if question.phase == Phase.CALL:
        call = _Calling(question, ranking)
        sentences = [call.card_points(), call.what_follows(better), call.what_follows(worse)]
    else:
        pair = _Comparison(question, ranking, better, worse)
        seen, played = facts(question, better, worse), list(pair.differences())
        sentences = [*seen[:1], *played, *seen[1:]][: MOST_REASONS - 1]
        sentences.append(pair.round_scores())
    return [f"{text[0].upper()}{text[1:]}." for text in sentences]


def _often(share: float) -> str:
    """Rounding never makes a certainty of what was not one."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "under 1%" if share < 0.5 else "over 99%"
    return whole_percent(share)


@dataclass(frozen=True)
class _Calling:
    question: Question
    ranking: Ranking

    def card_points(self) -> str:
        shares, rival = self.ranking.counts["rival_points"].sum(axis=0), self.question.best_rival
        ends = np.searchsorted(shares.cumsum() / shares.sum(), _LIKELY)
        span = " to ".join(map(str, dict.fromkeys(ends.tolist())))
        if (points := self.question.points) is None:
            return f"{rival} probably has {span} card points"
        return f"you have {counted(points, 'card point')}, and {rival} probably has {span}"

    def what_follows(self, call: int) -> str:
        return {Call.STOP: self._stop, Call.LAST_CHANCE: self._bet}.get(Call(call), self._play_on)()

    def _score(self, part: Pooled) -> str:
        """Totals that were merely assumed would say little, so then it is the round's score."""
        if self.question.knows_score:
            return "about {:.0f} to {:.0f}".format(*part.means("total", "rival_total"))
        return "about {:.0f} to their {:.0f}".format(*part.means("points", "rival_scored"))

    def _leads_to(self, part: Pooled) -> str:
        deed = "takes the match to" if self.question.knows_score else "scores you"
        return f"{deed} {self._score(part)}"

    def _stop(self) -> str:
        stop = pooled(self.ranking, Call.STOP, Close)
        if self.ranking.counts["decided"][:, Call.STOP].sum() == self.ranking.samples:
            return "STOP ends the match, at about {:.0f} to {:.0f}".format(
                *stop.means("total", "rival_total")
            )
        return f"STOP {self._leads_to(stop)}"

    def _bet(self) -> str:
        held, failed = (
            pooled(self.ranking, Call.LAST_CHANCE, [case])
            for case in (Close.BET_HOLDS, Close.BET_FAILS)
        )
        if not held.share + failed.share:
            return "a LAST CHANCE bet is never scored, because the round ends first"
        if not held.share:
            return f"a LAST CHANCE bet never holds, and {self._leads_to(failed)}"
        told = f"a LAST CHANCE bet holds {_often(held.share)} of the time, and then "
        told += self._leads_to(held)
        if (void := 1 - held.share - failed.share) > max(failed.share, _WORTH_SAYING):
            return f"{told}; in {_often(void)} the round ends before it is scored"
        return f"{told}; if it fails, it is {self._score(failed)}" if failed.share else told

    def _play_on(self) -> str:
        def part(*cases: Close) -> Pooled:
            return pooled(self.ranking, Call.CONTINUE, cases)

        risks = {
            f"{self.question.any_rival} calls first": part(*_RIVAL_CALLS).share,
            "the deck runs out and nobody scores": part(Close.EMPTY_DECK).share,
        }
        risk, share = max(risks.items(), key=lambda item: item[1])
        told = f"playing on {self._leads_to(part(*Close))} on average"
        return f"{told}, and {risk} {_often(share)} of the time" if share else told


@dataclass(frozen=True)
class _Comparison:
    question: Question
    ranking: Ranking
    better: int
    worse: int

    @property
    def instead(self) -> str:
        return briefly(self.question.names[self.worse].label)

    def round_scores(self) -> str:
        better, worse = self.ranking[self.better], self.ranking[self.worse]
        mine, other = better.points.value, worse.points.value
        if better.win.value == 1 > worse.win.value:  # mermaids win without scoring the round
            return self._against("you then win the match", 1, worse.win.value)
        behind = better.margin.value < worse.margin.value - _ROUNDING
        return (
            f"you then score about {mine:.1f} this round on average, and "
            f"{self.question.best_rival} {mine - better.margin.value:.1f}, against {other:.1f} and "
            f"{other - worse.margin.value:.1f} if you {self.instead}"
        ) + "; but the match counts, and not the average round" * behind

    def differences(self) -> Iterator[str]:
        """What clearly goes better after the better option."""
        return self._of_cards() if self.question.is_about_cards else self._of_closes()

    def _shares(self, cases: tuple[int, ...]) -> tuple[float, float, int]:
        """How often some cases follow each option, and the sign of a clear gap between those."""
        one, other = (pooled(self.ranking, option, cases) for option in (self.better, self.worse))
        gap = ratio(one.sums["samples"] - other.sums["samples"], one.of)
        return one.share, other.share, gap.side() * (abs(gap.value) >= _WORTH_SAYING)

    def _of_cards(self) -> Iterator[str]:
        kind, rejected = map(self.question.kind_gained, (self.better, self.worse))
        share, other, side = self._shares(_JOINED)
        if side > 0 and kind is not None:
            told = f"{joined_words(kind)} {_often(share)} of the time"
            if rejected is not None and rejected not in (NO_KIND, kind):
                told += f", against {_often(other)} for the {kind_name(rejected)}"
            yield told
        share, other, side = self._shares(_TAKEN)
        if side < 0 and share:
            yield self._against(f"{self.question.next_player} takes your discard", share, other)

    def _of_closes(self) -> Iterator[str]:
        """The one way for the round to end whose change in likelihood gains the most."""
        usual, gains = self.ranking[self.worse].win.value, {}
        for case in Close:
            share, other, side = self._shares((case,))
            if side:
                part = pooled(self.ranking, self.better if side > 0 else self.worse, [case])
                words = close_words(self.question, self.better, case)
                gains[self._against(words, share, other)] = (share - other) * (part.win - usual)
        if gains and gains[best := max(gains, key=gains.__getitem__)] > 0:
            yield best

    def _against(self, event: str, share: float, other: float) -> str:
        return f"{event} {_often(share)} of the time, against {_often(other)} if you {self.instead}"
