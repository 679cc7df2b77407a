"""What `seasim score` says of a hand, from its JSON."""

from reports.tables import Row


def _range(low: int, high: int) -> str:
    return f"{low:2}" if low == high else f"{low:2} to {high}"


def table(data: Row) -> list[str]:
    doubt = {"mermaids": data["points_range"][1] - data["points"]}
    rows = [
        (f"  {source}", _range(points, points + doubt.get(source, 0)))
        for source, points in data["breakdown"].items()
        if points
    ]
    rows.append(("Card points", _range(*data["points_range"])))
    rows.append(("Colour bonus", _range(*data["colour_bonus_range"])))
    return [f"{title:15}{figure}" for title, figure in rows]


def verdict(data: Row) -> list[str]:
    needed = data["points_to_call"]
    calls = (
        "STOP or LAST CHANCE" if "stop" in data["calls"] else "LAST CHANCE, but not STOP (diodon)"
    )
    if data["wins_by_mermaids"]:
        verdict = "These mermaids win the match at once."
    elif data["can_call"]:
        verdict = f"You may call {calls}."
    elif data["can_call"] is None:
        verdict = f"Whether you may call depends on the colours: a call needs {needed} card points."
    else:
        verdict = f"You may not call yet: a call needs {needed} card points."
    ranges = "The ranges cover the colours that you left out; name them for exact figures."
    return [verdict] if data["exact"] else [verdict, ranges]
