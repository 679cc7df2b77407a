"""What `seasim replay` says of a file of records, from its JSON."""

from reports.tables import Row
from reports.wording import counted


def summary(data: Row) -> list[str]:
    faulty = data["games"] - data["valid"]
    verdict = f"{faulty:,} with a fault" if faulty else "every move and result follows the rules"
    states = {
        "finished": data["finished"] - data["conceded"],
        "conceded": data["conceded"],
        "unfinished": data["unfinished"],
        "given up": data["given_up"],
    }
    lines = [f"Replayed {counted(data['games'], 'match')}: {verdict}."]
    if not data["complete"]:
        lines.append("The rest of the file was not checked.")
    if data["valid"]:
        lines += [
            f"  Matches  {_counts(states)}",
            f"  Rounds   {data['rounds']:,}"
            + (f" (endings: {_counts(data['endings'])})" * any(data["endings"].values())),
            f"  Moves    {data['moves']:,}",
        ]
        if data["one_seat"]:
            lines.append(f"  Cards    partly hidden in {data['one_seat']:,}, but a deal fits them")
        for place, (rules, count) in enumerate(sorted(data["rule_sets"].items())):
            lines.append(f"  {'' if place else 'Rules':9}{rules} ({counted(count, 'match')})")
    return lines


def _counts(counts: dict[str, int]) -> str:
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    return ", ".join(f"{count:,} {name}" for name, count in ranked if count)
