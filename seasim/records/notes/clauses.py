"""The grammar of a go.

    line   = player clause...     a later clause may name another player
    clause = verb phrase...       the phrases in any order, each at most once

`words.VERBS` says which phrases each verb takes. What clauses mean together is for `goes`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import groupby

from seasim.reading.card_text import SUGGESTIONS, strange_words
from seasim.records.notes.words import VERBS, Token
from simulator.errors import SeasimError, quoted, suggestion

_LEAD_TO_CARDS = ("showing", "for", "with")
_LAST_IN_A_GO = ("end", "stop", "last_chance", "show", "concede", "win")
_FOR_CARDS = (  # what `drawing` reads in place of a card's name
    "card cards unknown unseen hidden random other another it something missed his her their "
    "first former second latter"
)
_IN_ORDER = "give the moves in the order in which they were made"


@dataclass
class Clause:
    """`phrases` has the token of each phrase, or for one that leads to cards, theirs."""

    seat: int
    verb: str
    word: str  # the verb as it was spelt
    source: str
    phrases: dict[str, Token] = field(default_factory=dict)  # in the order of the text

    def __contains__(self, phrase: str) -> bool:
        return phrase in self.phrases

    def words(self, phrase: str = "cards") -> str:
        return self.phrases[phrase].words if phrase in self else ""

    def value(self, phrase: str) -> int | None:
        return self.phrases[phrase].value if phrase in self else None

    def comes_before(self, phrase: str, other: str) -> bool:
        return [each for each in self.phrases if each in (phrase, other)] == [phrase, other]

    def fill(self, phrase: str, token: Token) -> None:
        verb, words = quoted(self.word), quoted(token.words)
        if phrase not in VERBS[self.verb][1].split():
            raise SeasimError(f"{words} does not go with {verb}")
        if phrase in self:
            raise SeasimError(f"{verb} cannot have both {quoted(self.words(phrase))} and {words}")
        self.phrases[phrase] = token


def read_clauses(seat: int, tokens: Iterable[Token], source: str) -> list[Clause]:
    """What follows a player's name on a line, in the order in which it happened."""
    parser = _Parser(seat, source)
    for token in tokens:
        parser.read(token)
    parser.finish()
    goes = groupby(parser.clauses, lambda clause: clause.seat)
    return [clause for _, go in goes for clause in sorted(go, key=_is_last)]


def _is_last(clause: Clause) -> bool:
    return clause.verb in _LAST_IN_A_GO


def _check_words(cards: str) -> None:
    for word in strange_words(cards):
        if word not in _FOR_CARDS.split():
            near = get_close_matches(word, [*SUGGESTIONS, *VERBS, "left", "right"], 1, 0.75)
            fix = f"did you mean '{near[0]}'?" if near else "reword it, or put a remark after #"
            raise SeasimError(f"{quoted(word)} is not understood here; {fix}")


class _Parser:
    def __init__(self, seat: int, source: str) -> None:
        self.seat, self.source = seat, source
        self.clauses: list[Clause] = []
        self.clause: Clause | None = None
        self.lead: Token | None = None  # a word that something must follow
        self.earlier: int | None = None  # where the clauses of `after laying...` belong
        self.others_named = False

    def read(self, token: Token) -> None:
        kind = token.kind
        if kind in VERBS:
            self._open(kind, token.words)
        elif kind == "subject":
            self.finish()
            self.others_named |= token.value != self.seat
            self.seat, self.clause, self.earlier = token.value, None, None
        elif kind == "pronoun" and self.others_named:
            raise SeasimError(f"write a name in place of {quoted(token.words)}")
        elif kind in ("after", "pronoun", *_LEAD_TO_CARDS):
            self._check_lead()
            self.lead = token
        elif kind in ("owner", "player"):
            self._name(token)
        else:
            self._phrase(token)

    def finish(self) -> None:
        self._check_lead()
        self._current("")

    def _check_lead(self) -> None:
        if self.lead and self.lead.kind == "after":
            raise SeasimError(_IN_ORDER)
        if self.lead:
            raise SeasimError(f"something is missing after {quoted(self.lead.words)}")

    def _current(self, words: str) -> Clause:
        if self.clause is None:
            hint = suggestion(words.partition(" ")[0], (v.replace("_", " ") for v in VERBS))
            raise SeasimError(f"say what the player does; {hint}")
        return self.clause

    def _open(self, verb: str, word: str) -> Clause:
        gerund = word.partition(" ")[0].endswith("ing")
        if self.lead and self.lead.kind == "after" and gerund:
            self.earlier = max(0, len(self.clauses) - 1)
        elif not (self.lead and self.lead.kind == "pronoun"):
            self._check_lead()
        self.clause, self.lead = Clause(self.seat, verb, word, self.source), None
        if self.earlier is not None and gerund:
            self.clauses.insert(self.earlier, self.clause)
            self.earlier += 1
        else:
            self.clauses.append(self.clause)
            self.earlier = None
        return self.clause

    def _name(self, token: Token) -> None:
        clause = self._current(token.words)
        if token.kind == "owner" and token.value == self.seat:  # as in `ends my go`
            if self.lead and self.lead.kind == "for":
                raise SeasimError("name the card that is given first")
            return
        if self.lead and self.lead.kind in ("for", "with"):
            clause.fill(self.lead.kind, self.lead)  # so that it comes before the player
        clause.fill("player", token)
        self.others_named = True

    def _phrase(self, token: Token) -> None:
        kind = token.kind
        if opened := self._implied_verb(token):
            self._open(opened, self.clause.word if self.clause else token.words)
        clause = self._current(token.words)
        if kind == "cards" and clause.verb != "hold":
            _check_words(token.words)
        if kind == "cards" and self.lead and self.lead.kind in _LEAD_TO_CARDS:
            kind, lead, self.lead = self.lead.kind, self.lead, None
            if clause.phrases.get(kind) is not lead:
                clause.fill(kind, lead)
            clause.phrases[kind] = token
            return
        adrift = token.paused and not clause.phrases and not opened  # `boat kept, fish discarded`
        if kind == "cards" and adrift:
            raise SeasimError(f"say what happens to {quoted(token.words)}, with the verb first")
        if kind != "duo":
            self._check_lead()
        clause.fill(kind, token)

    def _implied_verb(self, token: Token) -> str | None:
        clause, verb = self.clause, self.clause.verb if self.clause else ""
        begun = clause is not None and ("cards" in clause or "pile" in clause)
        if token.kind == "duo" and not self.lead and verb not in ("lay", "steal"):
            return "lay" if verb != "take" or (token.paused and begun) else None
        if token.kind == "top" and (
            verb not in ("take", "draw", "look") or (token.paused and begun)
        ):
            return "take"
        if clause and verb in ("take", "search") and token.paused and not self.lead:
            again = token.kind in clause and "pile" in clause  # `searches left and right`
            return "take" if again and token.kind in ("cards", "pile") else None
        return None
