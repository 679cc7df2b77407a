"""What advice takes for granted, in sentences."""

from collections.abc import Iterator
from typing import Any

from reports.advice import styles
from reports.results.advice import (
    AdviceResult,
    AsDescribed,
    RecordPlace,
)
from reports.wording import (
    capital,
    counted,
)
from simulator.errors import listed


def assumptions(data: AdviceResult) -> list[str]:
    judge = "master's evaluator" if data.judge == "evaluator" else "experts' equity table"
    rest = f"The {judge} judged the rest, as between equals; the intervals leave out its error"
    end = "match" if data.played_out else f"round. {rest}"
    played = (
        f"Each option was played {counted(data.samples, 'time')}, with the same luck, to the "
        f"end of the {end}."
    )
    return [
        f"{capital(data.rules_text)}.",
        styles.who_plays_on([strategy.name for strategy in data.strategies]),
        *(_about_record(data.recorded.record) if data.recorded else ()),
        *(_about_position(data.described, data.rules) if data.described else ()),
        played,
    ]


def _about_record(place: RecordPlace) -> Iterator[str]:
    points = "" if place.points is None else f", with {counted(place.points, 'card point')}"
    yield (
        f"This is move {place.move} of round {place.round}. You are seat {place.seat}"
        f"{points}; the totals by seat are {listed(map(str, place.totals))}."
    )
    if place.views > 1:
        yield (
            "You saw more than the record says, such as a colour or a revealed hand, so the "
            f"figures are averaged over {place.views} ways to fill that in. "
            "The intervals allow for not knowing which it was."
        )
    yield "Cards that this seat could not see are guessed from the assumed way of playing."


def _about_position(data: AsDescribed, rules: dict[str, Any]) -> Iterator[str]:
    position, found = data.position, data.found
    given = [
        f"{key.replace('_', ' ')} {_words(value)}"
        for key, value in position.items()
        if key not in ("players", "decision")
    ]
    if given:
        yield f"Given: {'; '.join(given)}."
    if score := data.assumed_score:
        low, high = score.lead
        yield (
            "No totals were given, so they were drawn from random rounds of simulated matches, "
            f"whatever this round is like: on average {_words([round(t) for t in score.totals])}"
            f", with your lead mostly from {low:+} to {high:+}."
        )
    if found.rebuilt:
        source = f"the {counted(found.positions, 'nearest position')} in simulated rounds"
        yield f"Hidden cards are guessed from the assumed play; the rest is from {source}."
    else:
        source = f"{counted(found.positions, 'such position')} in simulated rounds"
        yield f"Whatever else was left out, hidden cards included, is as it was in {source}."
    if found.slack:
        yield (
            f"Most of those were within {counted(found.slack, 'card')} of your description, "
            "and were then changed to fit it."
        )
    if data.assumed_event:
        yield f"The round's event is taken to be the {data.assumed_event}, which makes it legal."
    if "pepper" in rules["expansions"]:
        named = data.assumed_event or any("event" in key for key in position)
        yield (
            "Nobody holds any other event."
            if named
            else "Events are sampled, but leave you these options."
        )


def _words(value: object) -> str:
    if isinstance(value, list):
        return " / ".join("?" if item is None else str(item) for item in value)
    return str(value)
