"""The words of a go: its verbs, the phrases that follow them, and players. The rest are cards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from seasim.reading.card_text import is_card_text
from seasim.records.notes.players import Players

_CALLS = (
    "(?:(?:call(?:s|ed|ing)?|say(?:s|ing)?|said|(?:announc|declar)(?:e[sd]?|ing))(?: a)?\\W{1,3})?"
)
_ENDS_HERE = r"(?= ?(?:$|[,;.!]))"

# For each verb, its spellings and the phrases that it takes.
VERBS = {
    "end": (
        f"end(?:s|ed|ing)?|pass(?:es|ed)?|no call|calls nothing|play(?:s|ed)? on{_ENDS_HERE}",
        "go showing",
    ),
    "take": (
        "tak(?:es?|ing)|took|pick(?:s|ed|ing)?(?: up)?|get(?:s|ting)?|got|grab(?:s|bed)?|finds?"
        "|found|receive[sd]?",
        "cards pile deck top there player duo with nothing showing",
    ),
    "draw": ("draw(?:s|ing)?|drew", "cards pile deck top player with nothing showing"),
    "keep": ("keep(?:s|ing)?|kept|chooses?|chose", "cards pile"),
    "discard": (
        "discard(?:s|ed|ing)?|put(?:s|ting)?(?: down| back)?|leav(?:es?|ing)|drop(?:s|ped|ping)?"
        "|plac(?:e[sd]?|ing)|return(?:s|ed)?|(?:throw(?:s|ing)?|threw)(?: away)?"
        "|(?:ditch|toss)(?:es|ed)?|dump(?:s|ed)?",
        "cards pile",
    ),
    "lay": (
        "(?:lay(?:s|ing)?|laid)(?: down)?|play(?:s|ed|ing)?|use[sd]?",
        "cards duo with face_down nothing",
    ),
    "shield": ("shield(?:s|ed|ing)?", "cards with face_down"),
    "search": (
        "search(?:es|ed|ing)?|(?:look(?:s|ed|ing)?|digs?|dug) (?:through|in)",
        "cards pile for with nothing showing",
    ),
    "look": (
        "(?:look|peek)(?:s|ed|ing)? at|looks?|looked|sees?|saw",
        "cards pile deck top player hand with showing",
    ),
    "peek": ("peek(?:s|ed|ing)?", "cards deck with"),
    "steal": ("steal(?:s|ing)?|stole|rob(?:s|bed|bing)?", "cards player hand duo with nothing"),
    "swap": (
        "swap(?:s|ped|ping)?|(?:trad|exchang)(?:e[sd]?|ing)",
        "cards for with player nothing showing",
    ),
    "stop": (f"{_CALLS}stop(?:s|ped)?", "points showing match"),
    "last_chance": (f"{_CALLS}(?:last[ _-]?chance|lc)", "points showing"),
    "show": ("show(?:s|ed)?|reveal(?:s|ed)?", "cards hand nothing"),
    "hold": ("hold(?:s|ing)?|held", "cards nothing"),
    "start": ("start(?:s|ed)?|begins?|began|(?:go(?:es)?|went|is) first", "match"),
    "concede": ("concede[sd]?|resign(?:s|ed)?|(?:gives?|gave) up", "match"),
    "win": ("wins?|won", "match mermaids"),
}

_THE = "(?:the )?"
_OWN = "(?:(?:the|his|her|their|my|your) )?"
_HEAP = "(?:(?:discard )?pile|stack)"
_PILE = (
    rf"(?:(?:go(?:es)?|went) )?(?:(?P<source>from|off|out of)|on ?to|on|to|into|in|at|of)? ?"
    rf"(?:{_THE}top of )?{_THE}(?:"
    rf"(?:{_HEAP} (?:on |to |at )?{_THE})?(?:(?P<left>left|l(?!'))|right|r)(?:[ -]hand)?"
    rf"(?: (?:{_HEAP}|side))?|{_HEAP} (?:(?P<one>1)|2)|(?:(?P<first>first)|second) {_HEAP})"
)
_PHRASES = {
    "pile": _PILE,
    "deck": rf"(?:(?:from|off|of) )?(?:{_THE}top of )?{_THE}(?:deck(?: cards?)?|draw pile)"
    rf"|{_THE}last (?:deck card|(?:card )?(?:of|in|from) the deck|card)",
    "top": rf"{_THE}top(?: cards?)?",
    "there": "from (?:it|there|that pile|the pile|him|her)",
    "hand": rf"(?:from )?(?:{_OWN}|a )hand(?: of)?",
    "duo": rf"(?:as )?(?:an? |{_THE})(?:(?:duo|trio)(?: of)?|pair(?! of))",
    "face_down": "(?:face[ -]?down,? )?as an? shield|face[ -]?down",
    "nothing": "nothing|no (?:duos?|cards?)|an empty hand",
    "go": rf"{_OWN}(?:go|turn)",
    "match": rf"{_THE}(?:game|match)",
    "mermaids": rf"with {_THE}(?:[34] |three |four )?mermaids",
    "points": r"(?:with|at|on) (?P<number>\d{1,3})(?: card)? (?:points|pts)",
    "showing": "showing|revealing|uncovering",
    "for": "(?:in exchange )?for",
    "with": "with|using",
}
_LINKS = (
    "then|but|also|finally|afterwards|after that|(?:(?:go(?:es)?|plays?) )?again"
    r"|(?<=\w )(?<!and )(?<!then )before(?= \w+ing)"
    "|(?:is |was )?stung|to(?= (?:take|draw|get|search|steal|rob|peek|look|swap))"
)

# Phrases come before verbs, so that `discard pile` and `draw pile` have no verb in them.
_KINDS = {"link": _LINKS, "after": "after", "pronoun": "s?he|they"} | _PHRASES
_KINDS |= {verb: spellings for verb, (spellings, _) in VERBS.items()}
_TOKEN = re.compile("|".join(rf"(?P<{kind}>{words})(?!\w)" for kind, words in _KINDS.items()))
_WORD = re.compile(r"\w+|\S")
_PREPOSITION = re.compile("(?:from|with) ")
_PAUSE = re.compile(r"(?:[,;.!()]|\band|\bthen) ?$")
_PUNCTUATION = r"(?:[\s,;.!:()\[\]&+/|=>\"'*-]|\band\b)*+"
_TRIMMED = re.compile(rf"^{_PUNCTUATION}(?:of )?|{_PUNCTUATION}$")

VERB = re.compile(rf"(?:{'|'.join(spellings for spellings, _ in VERBS.values())})(?!\w)")
PILE = re.compile(rf"(?<!\w)(?:{_PILE})(?!\w)")
_LEFT_AS_A_VERB = re.compile(rf"left (?!{_HEAP}|side|hand|and |then |showing|{VERB.pattern})\w")


class Token(NamedTuple):
    kind: str  # a verb, a phrase, "cards", or a player as "subject", "player" or "owner"
    words: str
    paused: bool  # a comma or the like comes before it
    value: int = 0  # a seat, a side or points


def side_of(pile: re.Match[str]) -> int:
    return 0 if pile["left"] or pile["one"] or pile["first"] else 1


def tokens(text: str, players: Players) -> Iterator[Token]:
    """All of a text that has been folded, but for punctuation and linking words."""
    at = loose = 0
    verb = ""
    while word := _WORD.search(text, at):
        start, at = word.span()
        paused = not start or bool(_PAUSE.search(text, max(0, start - 6), start))
        token = _player(text, start, paused, verb, players) or _token(text, start, paused, verb)
        if token:
            yield from _cards(text[loose:start])
            at = loose = start + len(token.words)
            verb = token.kind if token.kind in VERBS else verb
            if token.kind != "link":
                yield token
    yield from _cards(text[loose:])


def _cards(loose: str) -> Iterator[Token]:
    if (words := _TRIMMED.sub("", loose)) not in ("", "the", "of"):
        yield Token("cards", words, bool(re.match(r" ?(?:[,;.)]|and\b)", loose)))


def _player(text: str, start: int, paused: bool, verb: str, players: Players) -> Token | None:
    """A name may also be a card or a verb, as Rose and Drew are, so its place decides."""
    preposition = _PREPOSITION.match(text, start)
    named = players.at(text, preposition.end() if preposition else start)
    if named is None:
        return None
    if named.owns and preposition and preposition[0] == "with ":
        return None  # `with Bob's boat` leads to a card
    if named.owns:
        kind = "owner"
    elif paused and not preposition and VERB.match(text[named.end :].lstrip(": ")):
        kind = "subject"
    elif (preposition and verb in ("steal", "swap")) or not _is_a_word(named.name):
        kind = "player"
    else:
        return None
    return Token(kind, text[start : named.end], paused, named.seat)


def _is_a_word(name: str) -> bool:
    return bool(_TOKEN.fullmatch(name)) or is_card_text(name)


def _token(text: str, start: int, paused: bool, verb: str) -> Token | None:
    if paused and _LEFT_AS_A_VERB.match(text, start):
        return Token("discard", "left", paused)
    found = _TOKEN.match(text, start)
    if found is None or (found["mermaids"] and verb != "win"):
        return None
    value = side_of(found) if found["pile"] else int(found["number"] or 0)
    return Token(found.lastgroup or "", found[0], paused, value)
