"""Reasons and outcomes in words, from the point of view of any seat."""

from collections.abc import Iterable, Sequence
from string import Formatter
from typing import Any

from reports.moves import Deed
from reports.results.reasons import ANY_RIVAL, BEST_RIVAL, Cause, Reason
from reports.wording import capital, counted, whole_percent
from simulator.errors import listed
from simulator.events import Event
from simulator.moves import Play
from simulator.rollouts.loop import Close

YOU = "you"
_PEOPLE = "rival", "other", "holder"
# A player's field takes a verb to agree with it, or `own`. `if` is for an option.
_SENTENCES = {
    Cause.CLOSE: "the gain comes from many small things",
    Cause.OWN_POINTS: "{me:score} about {more:.1f} this round {good:if}, and {less:.1f} {bad:if}",
    Cause.RIVAL_POINTS: (
        "{rival:score} about {less:.1f} this round {good:if}, and {more:.1f} {bad:if}"
    ),
    Cause.LAST_POINTS: (
        "the bet can hardly be beaten, so {me:score} only the colour bonus: about {more:.1f} "
        "{good:if}, and {less:.1f} {bad:if}"
    ),
    Cause.BET_HOLDS: (
        "the bet holds {holds:often} of the time, and {rival} then {rival:~score} only the colour "
        "bonus: about {less:.0f} to {me:own} {mine:.0f}, against {more:.0f} to {me:own} "
        "{otherwise:.0f} {bad:if}"
    ),
    Cause.BET_PAYS: (
        "the bet holds {holds:often} of the time, and with the colour bonus {me} then {me:~score} "
        "about {more:.0f}, against {less:.0f} {bad:if}"
    ),
    Cause.BET_SHUTS_OUT: (
        "the bet holds {holds:often} of the time, and {rival} then {rival:~score} only the colour "
        "bonus: about {less:.0f}, against {more:.0f} {bad:if}"
    ),
    Cause.BET_FAILS: (
        "the bet fails {fails:often} of the time, and {me} then {me:~score} only the colour bonus: "
        "about {mine:.0f} to {rival:own} {theirs:.0f}"
    ),
    Cause.FAILED_BET: (
        "if the bet fails, {me:score} only the colour bonus: about {mine:.0f} to {rival:own} "
        "{theirs:.0f}"
    ),
    Cause.BET_BROKEN: "the bet fails {more:often} of the time {good:if}, and {less:often} {bad:if}",
    Cause.RIVAL_MISJUDGES: (
        "{rival:call} LAST CHANCE and {rival:~lose} the bet {more:often} of the time {good:if}, "
        "and {less:often} {bad:if}"
    ),
    Cause.NEXT_START: (
        "whoever calls gives away the next round's start: {me:start} it {more:often} of the "
        "time {good:if}, and {less:often} {bad:if}"
    ),
    Cause.EVENT_DUE: (
        "the {event:fate}: it {kept:passes} {holder} {one:often} of the time {good:if}, "
        "and {another:often} {bad:if}"
    ),
    Cause.VOID_ROUND: (
        "the deck runs out and nobody scores {one:often} of the time {good:if}, "
        "and {another:often} {bad:if}"
    ),
    Cause.OWN_MERMAIDS: (
        "{me:win} the match by mermaids {more:often} of the time {good:if}, "
        "and {less:often} {bad:if}"
    ),
    Cause.RIVAL_MERMAIDS: (
        "{rival:win} the match by mermaids {more:often} of the time {bad:if}, and {less:often} "
        "{good:if}"
    ),
    Cause.WINS_NOW: (
        "{me:reach} {target} and {me:~win} the match this round {more:often} of the time "
        "{good:if}, and {less:often} {bad:if}"
    ),
    Cause.LOSES_NOW: (
        "{rival:reach} {target} and {rival:~win} the match this round {more:often} of the time "
        "{bad:if}, and {less:often} {good:if}"
    ),
    Cause.LAST_MERMAID: "the mermaid is the last that {me:need}, and wins the match at once",
    Cause.GIFTS_MERMAID: (
        "{bad:if}, {rival} can take a last mermaid from the pile, and win the match at once"
    ),
    Cause.MORE_POINTS: "the {card} adds {gain:points} at once, and the {other_card} {less:points}",
    Cause.POINTS: "the {card} adds {gain:points} at once",
    Cause.DUO: "the {card} makes a duo with {me:own} {partner}, which {play:effect}",
    Cause.PLAN: "{good:if}, {me} can then {steps:steps}",
    Cause.BOATS_FIRST: (
        "the two boats give {me} one more card first, and {me} can still call in the same go"
    ),
    Cause.ENOUGH_TO_CALL: "the {card} takes {me} to {points} card points, enough to call",
    Cause.BEATS_BET: "{good:if}, {me} can reach {points} card points and beat the bet of {bet}",
    Cause.OUTS: "the {other_card} does not beat the bet of {bet}, and {outs} unseen cards would",
    Cause.BONUS: "the {card} raises {me:own} colour bonus from {less} to {more}",
    Cause.LAST_BONUS: (
        "the {card} raises {me:own} colour bonus from {less} to {more}, and that is all that "
        "{me:score} if the bet holds"
    ),
    Cause.PROSPECT: "with the {card}, the next {wanted} adds {gain:points}{unseen:unseen}",
    Cause.DEAD_CARD: "the {card} adds nothing, and no card that it scores with is still unseen",
    Cause.CHOICE_OF_TWO: "the {card} adds nothing now, and the deck offers a choice of two cards",
    Cause.GIFT: "{bad:if}, the {card} is left for {rival}, whose known cards gain {gain:points}",
    Cause.DENIES: "the {card} would add {gain:points} to {rival:own} known cards",
    Cause.DENIES_MERMAID: "the mermaid is the last that {rival:need} to win the match",
    Cause.GIFTS_DUO: "{bad:if}, the {card} is left for {rival}, and makes a duo there",
    Cause.LIKELY_GIFT: (
        "{bad:if}, the {card} is left for {rival}, who {rival:~hold} a card to go with it "
        "at least {holds:often} of the time"
    ),
    Cause.STAYS_OPEN: "the {card} stays open, and adds {gain:points} if it is left for {me}",
    Cause.ANGELFISH: (
        "{good:if}, the piles' tops match in colour, so the angelfish gives {me} the {card}"
    ),
    Cause.DOLPHINS: "under the dolphins, discarding the {card} gives {me} a deck card too",
    Cause.EFFECT: "once it is laid, the duo {play:effect}",
    Cause.LAST_EFFECT: "once it is laid, the duo {play:effect}, and there is no later go for that",
    Cause.WASTED: "{play:lack} now, and a duo keeps its points in the hand too",
    Cause.SHIELD: "the shield keeps {me:own} hand from being stolen",
    Cause.KNOWN_LOOT: (
        "{rival:hold} the {card}, which would add {gain:points} for {me}, in a hand of {size}"
    ),
    Cause.RIVAL_LOSS: "that takes {loss:points} from {rival}",
    Cause.STRONGER_HAND: (
        "{rival:own} known cards score {more:points}, and {other:own} {less:points}"
    ),
    Cause.MATCH_LEADER: (
        "{rival:have} a total of {more} in the match, and {other} only {less}, so this slows the "
        "greater threat{sizes:sizes}{known:known}"
    ),
    Cause.CHEAPER: "giving the {card} costs {me} {less:points}, and the {other_card} {more:points}",
    Cause.EVENT: "under the {event:event}",
}
NO_CAUSE = capital(f"{_SENTENCES[Cause.CLOSE]}.")
_EFFECTS = {
    Play.FISH: "draws a deck card",
    Play.CRABS: "fetches any card from a pile",
    Play.SWIMMER_SHARK: "steals a card",
    Play.BOATS: "gives another go",
    Play.SWIMMER_JELLYFISH: "leaves the others only a deck card in their next go",
    Play.CRAB_LOBSTER: "picks one of five deck cards",
    Play.SWIMMERS: "swaps a card with an opponent",
    Play.SHARKS: "takes an opponent's laid duo",
}
_LACKS = {
    Play.CRABS: "no card in the piles adds anything",
    Play.SWIMMER_SHARK: "there is no card to steal",
    Play.SWIMMERS: "there is no hand to swap with",
    Play.SHARKS: "there is no duo to take",
}
_EVENTS = {
    Event.KRAKEN: "octopuses score only 1 each",
    Event.TORNADO: "mermaids score nothing",
    Event.TREASURE_CHEST: "a call needs 10 points",
    Event.DIODON: "STOP is not allowed",
    Event.HERMIT_CRAB: "crabs fetch a card from each pile",
    Event.SUNFISH: "fish draw two cards",
    Event.WATER_RODEO: "two swimmers or two sharks make a duo",
    Event.SHELL_DANCE: "shells score 2 each",
    Event.MERMAID_DANCE: "three mermaids win",
    Event.ANGELFISH: "two tops of one colour give an extra card",
    Event.DOLPHINS: "discarding a collector card gives an extra card",
    Event.CORAL_REEF: "a shell can be laid as a shield",
}
_CLOSES = {
    Close.BET_HOLDS: "{me:call} LAST CHANCE and the bet holds",
    Close.BET_FAILS: "{me:call} LAST CHANCE and the bet fails",
    Close.STOP_AHEAD: "{me:call} STOP and {me:~score} the most",
    Close.STOP_NOT_AHEAD: "{me:call} STOP and {rival:score} as much or more",
    Close.RIVAL_STOPS: "{rival:call} STOP",
    Close.RIVAL_BET_HOLDS: "{rival:win} a LAST CHANCE bet",
    Close.RIVAL_BET_FAILS: "{rival:lose} a LAST CHANCE bet",
    Close.EMPTY_DECK: "the deck runs out and nobody scores",
    Close.MERMAIDS: "{me:win} by mermaids",
    Close.RIVAL_MERMAIDS: "{rival:win} by mermaids",
}
_ONCE_CALLED = {
    Close.BET_HOLDS: "the bet holds",
    Close.BET_FAILS: "the bet fails",
    Close.STOP_AHEAD: "{me:score} the most",
    Close.STOP_NOT_AHEAD: "{rival:score} as much or more",
    Close.RIVAL_BET_HOLDS: "the bet holds",
    Close.RIVAL_BET_FAILS: "the bet fails",
}


class _Voice(Formatter):
    """`names` are by place. Whoever is called "you" gets the second person."""

    def __init__(self, names: Sequence[str]) -> None:
        alone = len(names) == 2
        self.names = dict(enumerate(names))
        self.names[BEST_RIVAL] = names[1] if alone else "the best opponent"
        self.names[ANY_RIVAL] = names[1] if alone else "an opponent"

    def say(self, template: str, **values: Any) -> str:
        places = {"me": 0} | {key: values[key] for key in _PEOPLE if key in values}
        people = {key: _Person(self.names[place]) for key, place in places.items()}
        return self.format(template, **values | people)

    def format_field(self, value: Any, spec: str) -> str:
        match spec:
            case "if":
                verb, rest = value.words()
                return f"if {_Person(self.names[0]):{verb}} {rest}"
            case "points":
                return counted(value, "point") if value else "nothing"
            case "often":
                return _often(value)
            case "unseen":
                return f", and {value} {'is' if value == 1 else 'are'} still unseen" * bool(value)
            case "sizes":
                return "; they hold {} and {} cards".format(*value) if value else ""
            case "known":
                shown = value and any(value)
                return "; their known cards score {} and {}".format(*value) if shown else ""
            case "effect":
                return _EFFECTS[value]
            case "lack":
                return _LACKS[value]
            case "event":
                return f"{value.words}, {_EVENTS[value]}"
            case "fate":
                fate = "hinders whoever leads" if value.hinders else "helps whoever is last"
                return f"{value.words} event {fate}"
            case "passes":
                return "stays with" if value else "goes to"
            case "steps":
                return listed([_step(*step) for step in value])
        return format(value, spec)


class _Person(str):
    """As a field: with `own`, with a verb, or after `~` only the verb."""

    def __format__(self, spec: str) -> str:
        name, verb = str(self), spec.removeprefix("~")
        if not spec:
            return name
        if spec == "own":
            return "your" if name == YOU else f"{name}'s"
        if name != YOU:
            verb = "has" if verb == "have" else verb + ("es" if verb.endswith("ch") else "s")
        return verb if spec.startswith("~") else f"{name} {verb}"


def _step(deed: Deed, gain: int) -> str:
    return f"{deed} for {counted(gain, 'more point')}" if gain else str(deed)


def _often(share: float) -> str:
    """Rounding never makes a certainty of what was not one."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "under 1%" if share < 0.5 else "over 99%"
    return whole_percent(share)


def in_words(reasons: Iterable[Reason], names: Sequence[str]) -> list[str]:
    """`names` are by place: whoever chooses, then the others in turn order."""
    voice = _Voice(names)
    return [
        capital(
            "on the other hand, " * is_cost
            + voice.say(_SENTENCES[cause], good=good, bad=bad, **values)
            + "."
        )
        for cause, good, bad, values, is_cost in reasons
    ]


def close_in_words(close: Close, names: Sequence[str], called: bool) -> str:
    """`called` if the option is itself a call, or answers one."""
    template = (_CLOSES | _ONCE_CALLED if called else _CLOSES)[close]
    return _Voice(names).say(template, rival=ANY_RIVAL)
