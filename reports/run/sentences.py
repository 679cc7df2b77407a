"""What a run shows, in words. One figure is said to exceed another only if the intervals agree."""

from collections.abc import Sequence
from itertools import accumulate

from reports.document import Row
from reports.results.estimate import Estimate
from reports.wording import counted, number, percent, tenths, whole_percent
from simulator.errors import listed

ENDINGS = {
    "stop": "STOP",
    "last-chance": "LAST CHANCE",
    "empty-deck": "an empty deck",
    "mermaids": "a mermaid win",
}
_SOURCES = {"colour-bonus": "the colour bonus", "seahorse": "the seahorse"}
_MIDDLE = 0.8  # the share of cases that "most" stands for


def main(row: Row, key: str) -> Estimate:
    """A row's main figure."""
    return Estimate.of(row, key, "ci95")


def _ranked(rows: Sequence[Row], key: str, interval: str = "ci95") -> list[tuple[Row, Estimate]]:
    """The rows that have the figure, with it, the greatest first."""
    known = [(row, Estimate.of(row, key, interval)) for row in rows if row[key] is not None]
    return sorted(known, key=lambda pair: -pair[1].value)


def _clear_top(ranked: Sequence[tuple[Row, Estimate]]) -> Row | None:
    clear = ranked and all(ranked[0][1].low > other.high for _, other in ranked[1:])
    return ranked[0][0] if clear else None


def contenders(data: Row) -> list[str]:
    """The strategy with most wins, then those that it does not clearly beat."""
    best, *others = (row["name"] for row, _ in _ranked(data["strategies"], "win_rate"))
    beaten = {r["over"] for r in data["leads"] if r["name"] == best and main(r, "lead").low > 0}
    return [best, *(name for name in others if name not in beaten)]


def winner(data: Row) -> str | None:
    best, *rivals = contenders(data)
    return None if rivals else best


def verdict(data: Row) -> str:
    if data["unfinished"] == data["games"]:
        return "Nobody wins: no match was finished."
    (best, rate), (second, next_rate), *rest = _ranked(data["strategies"], "win_rate")
    if not winner(data):
        return (
            f"It is too close to call between {listed(contenders(data))}: {best['name']} wins "
            f"{percent.estimate(rate)} of matches."
        )
    if rest:
        return (
            f"{best['name']} is the strongest here: it wins {percent.estimate(rate)} of matches, "
            f"ahead of {second['name']} with {percent.estimate(next_rate)}."
        )
    return f"{best['name']} beats {second['name']}, winning {percent.estimate(rate)} of matches."


def who_wins(data: Row) -> str:
    if data["unfinished"] == data["games"]:
        return "No match was finished"
    return f"{winner(data)} wins most often" if winner(data) else "First place is too close to call"


def unfinished(data: Row) -> str:
    if not data["unfinished"]:
        return ""
    return (
        f"{data['unfinished']:,} of {counted(data['games'], 'match')} reached the limit on rounds "
        "unfinished, which counts as a win for nobody."
    )


def shortfall(data: Row) -> str:
    if data.get("precision_reached", True) or data.get("partial"):
        return ""
    return f"The limit on matches came before the precision of {percent.tick(data['precision'])}."


def starter(data: Row) -> str:
    rate, fair = Estimate.of(data, "starter_win_rate"), 1 / data["players"]
    if data["starter_win_rate"] is None:
        return "With no finished match, the effect of starting is unknown"
    effect = "helps" if rate.low > fair else "hurts" if rate.high < fair else "has no clear effect"
    return (
        f"Starting {effect}: the starter wins {percent.estimate(rate)} of matches, "
        f"where an even share is {percent.tick(round(fair, 3))}"
    )


def endings(data: Row) -> str:
    ranked = _ranked(data["endings"], "share")
    (first, share), (second, next_share) = ranked[:2]
    if _clear_top(ranked):
        how = ENDINGS[first["ending"]]
        return f"Rounds most often end in {how}: {percent.estimate(share)} of them"
    return (
        f"No way of ending a round is clearly the commonest: {ENDINGS[first['ending']]} ends "
        f"{percent(share.value)} and {ENDINGS[second['ending']]} {percent(next_share.value)}"
    )


def callers(data: Row) -> str:
    habits = []
    for key, call in (("stops", "STOP"), ("last_chances", "LAST CHANCE")):
        rate = f"{key}_per_round"
        keenest = _clear_top(_ranked(data["strategies"], rate, f"{rate}_ci95"))
        if keenest:
            habits.append(f"{keenest['name']} calls {call} most")
    if not any(row["stops"] + row["last_chances"] for row in data["strategies"]):
        return "Nobody ever called"
    return ", and ".join(habits) or "No strategy clearly calls more than the rest"


def bets(data: Row) -> str:
    if not data["bets"]:
        return "No LAST CHANCE bet was played out"
    won = percent.estimate(Estimate.of(data, "bets_won_per_bet"))
    return f"The caller won {won} of {counted(data['bets'], 'LAST CHANCE bet')}"


def _bet_trend(rows: Sequence[Row], key: str) -> tuple[str, Row, Row] | None:
    """Whether the bet is clearly "safer" or "riskier" at a high `key` than at the lowest.

    The highest rows are the rarest, so one that is too vague to tell gives way to the one before.
    """
    solid = sorted((row for row in rows if not row["thin"]), key=lambda row: row[key])
    for row in reversed(solid[1:]):
        low, high = (main(end, "bets_won_per_bet") for end in (solid[0], row))
        if high.low > low.high or high.high < low.low:
            return ("safer" if high.value > low.value else "riskier"), solid[0], row
        if high.margin <= 2 * low.margin:
            break
    return None


def bets_by_points(rows: Sequence[Row]) -> str:
    found = _bet_trend(rows, "points")
    if not found:
        return "These bets show no clear effect of the caller's points"
    trend, fewest, most = found
    return (
        f"More points make the bet {trend}: {percent(fewest['bets_won_per_bet'])} won at "
        f"{counted(fewest['points'], 'point')}, "
        f"{percent(most['bets_won_per_bet'])} at {most['points']}"
    )


def bets_by_cards(data: Row) -> str:
    """Judged at the points with which most bets were made."""
    usual = max(data["bets_by_points"], key=lambda row: row["bets"])["points"]
    rows = [row for row in data["bets_by_position"] if row["points"] == usual]
    found, points = _bet_trend(rows, "opponent_cards"), counted(usual, "point")
    if not found:
        return f"At {points}, these bets show no clear effect of the opponents' cards"
    trend, fewest, most = found
    return (
        f"The bet is {trend} against more cards: at {points} it was won "
        f"{whole_percent(fewest['bets_won_per_bet'])} of the time against "
        f"{counted(fewest['opponent_cards'], 'card')} and "
        f"{whole_percent(most['bets_won_per_bet'])} against {most['opponent_cards']}"
    )


def sources(data: Row) -> str:
    if not any(row["points_per_round"] for row in data["sources"]):
        return "Nobody scored a point"
    reliant: dict[str, list[str]] = {}
    for name in (row["name"] for row in data["strategies"]):
        top = _clear_top(_ranked(own(data["sources"], name), "points_per_round"))
        if top:
            reliant.setdefault(_SOURCES.get(top["source"]) or top["source"], []).append(name)
    if not reliant:
        return "No source of points is clearly the biggest"
    parts = [
        f"{source} for {'everyone' if len(names) == data['players'] else listed(names)}"
        for source, names in reliant.items()
    ]
    return f"The biggest source of points is {'; '.join(parts)}"


def scorers(data: Row) -> str:
    ranked = _ranked(data["strategies"], "points_per_round", "points_per_round_ci95")
    top = _clear_top(ranked)
    if not top:
        return "No strategy clearly scores most in a round"
    return f"{top['name']} scores most: {number.estimate(ranked[0][1])} points a round"


def final_scores(data: Row) -> str:
    medians = {
        row["name"]: quantile(own(data["final_scores"], row["name"]), "points", 0.5)
        for row in data["strategies"]
    }
    if len(set(medians.values())) == 1:
        return f"The median final total is {medians.popitem()[1]} for every strategy"
    return "The median final total is " + listed(f"{m} for {n}" for n, m in medians.items())


def length(rows: Sequence[Row], key: str, of: str) -> str:
    """As "Most rounds last 9 to 16 turns"."""
    ends = dict.fromkeys(quantile(rows, key, at) for at in ((1 - _MIDDLE) / 2, (1 + _MIDDLE) / 2))
    span = " to ".join(ends)
    return f"Most {of} last {span} {key.removesuffix('s') if span == '1' else key}"


def pace(data: Row) -> str:
    rounds, turns = (Estimate.of(data, key) for key in ("rounds_per_game", "turns_per_round"))
    return f"A match averages {number.estimate(rounds)} rounds of {tenths.estimate(turns)} turns"


def mermaids(data: Row) -> str:
    if not data["mermaid_win_rate"]:
        return ""
    rate = Estimate.of(data, "mermaid_win_rate")
    return f"Mermaids win {percent.estimate(rate)} of matches outright"


def events(data: Row) -> str:
    ranked = _ranked(data["events"], "points_per_round", "points_per_round_ci95")
    (richest, most), (poorest, least) = ranked[0], ranked[-1]
    if not most.low > least.high:
        return "No event clearly changes the points scored in a round"
    return (
        f"Events change the scoring, from {number(least.value)} points a player under "
        f"{poorest['event']} to {number(most.value)} under {richest['event']}"
    )


def precision(data: Row) -> str:
    widest = max(main(row, "win_rate").margin for row in data["strategies"])
    return (
        f"After {counted(data['games'], 'match')}, each win rate is known to about "
        f"{100 * widest:.2g} percentage points either way"
    )


def own(rows: Sequence[Row], name: str) -> list[Row]:
    return [row for row in rows if row["name"] == name]


def quantile(rows: Sequence[Row], key: str, share: float) -> str:
    """The value of a distribution that `share` of the cases do not exceed."""
    reached = accumulate(row["share"] for row in rows)
    row = next(row for row, so_far in zip(rows, reached, strict=True) if so_far >= share)
    return f"{row[key]}+" if row["or_more"] else str(row[key])
