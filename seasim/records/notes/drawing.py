"""Which card was kept, of two that were drawn or of those that the lobster showed."""

import re
from collections.abc import Sequence

from seasim.reading.card_text import is_card_text
from seasim.records.notation import MEANINGS, NAME_OF, kind_of, read_cards
from seasim.records.notes.clauses import Clause
from simulator.cards import NO_CARD
from simulator.errors import SeasimError, quoted
from simulator.kinds import Kind

Cards = tuple[int, ...]

NAME_THE_DISCARD = "name the discard, as in 'draws shell, discards crab left'"
_COUNTS = {"a": 1, "an": 1, "one": 1, "1": 1, "two": 2, "2": 2, "five": 5, "5": 5}
_UNSEEN = re.compile(
    rf"\b(?:({'|'.join(_COUNTS)}) (?:(?:unknown|unseen|hidden|random) )?cards?"
    r"|(?:the )?other(?: one| card)?|another|it|something|(?:an? )?unknown(?! card)"
    rf"|({'|'.join(_COUNTS)})(?= ?(?:$|,|and\b)))(?!\w)"
)
_PLACES = {"first": 0, "former": 0, "second": 1, "latter": 1}


def cards_in(words: str) -> Cards:
    """The codes of the cards that some words name. `a card` and the like are `?`."""

    def unseen(found: re.Match[str]) -> str:
        if found[2] and not re.search(r"(?:^|,|\band) ?$", words[: found.start()]):
            return found[0]  # the count of `shell x 2`
        return " ? " * _COUNTS[found[1] or found[2] or "a"]

    plain = re.sub(r"\b(?:his|her|their)\b", "the", _UNSEEN.sub(unseen, words))
    cards = read_cards(plain)
    if words and not cards:
        raise SeasimError(f"{quoted(words)} names no card")
    return cards


def _one_of(words: str, among: Cards) -> int:
    """One card, which may be called `the first` or `the yellow one`."""
    short = re.sub(r"^the | (?:one|card)$", "", words)
    kinds = {kind_of(card) for card in among}
    if short in _PLACES and len(among) == 2:
        return among[_PLACES[short]]
    if words == "it" and len(among) == 1:
        return among[0]
    if len(kinds) == 1 and NO_CARD not in among and words.startswith("the "):
        coloured = f"{short} {Kind(kinds.pop()).label}"
        if is_card_text(coloured) and len(cards := read_cards(coloured)) == 1:
            return cards[0]
    cards = cards_in(words) or (NO_CARD,)
    if len(cards) > 1:
        raise SeasimError(f"name one card in place of {quoted(words)}")
    return cards[0]


def _both(code: int, other: int) -> int | None:
    """What two mentions of one card say together. None if they cannot be one card."""
    shared = MEANINGS[code] & MEANINGS[other]
    return min(code, other, key=lambda each: len(MEANINGS[each])) if shared else None


def _covers(cards: Cards, others: Cards) -> bool:
    return all(MEANINGS[a] >= MEANINGS[b] for a, b in zip(cards, others, strict=True))


def kept_and_discarded(step: Sequence[Clause], kept_is_seen: bool) -> tuple[Cards, int | None]:
    """The cards of a draw, and the pile. Without a discard there is no pile."""
    words = {clause.verb: clause.words() for clause in step}
    words["draw"] = words.get("draw") or words.get("take", "")
    piles = [clause for clause in step if "pile" in clause]
    if len(piles) > 1:
        raise SeasimError("a draw has one discard, but two piles are named")
    if piles and piles[0].verb != "discard":
        words |= _with_unspoken_discard(piles[0], "discard" in words)
    draw, keep, discard = (words.get(verb, "") for verb in ("draw", "keep", "discard"))
    drawn = _drawn(draw)
    kept, discarded = _one_of(keep, drawn), _one_of(discard, drawn)
    if not piles:
        if "discard" in words:
            raise SeasimError("say which pile gets the discard, left or right")
        return (drawn if kept == NO_CARD else pick(kept, drawn or (kept,), 1)), None
    if re.match("from|off|out", pile := piles[0].words("pile")):
        raise SeasimError(f"{quoted(pile)} does not go with {quoted(piles[0].word)}")
    if len(drawn) == 1 and not keep and discard != "it":  # `draws boat, discards crab left`
        kept = drawn[0]
        again = discard.startswith("the ") and (draw.startswith(("a ", "an ")) or not kept_is_seen)
        if again and kept != NO_CARD and _both(kept, discarded) is not None:
            raise SeasimError("say what is kept: 'keeps a card' will do")
    return _matched(drawn, kept, discarded), piles[0].value("pile")


def _drawn(words: str) -> Cards:
    """The `two` of `draws two: boat and fish` is not two more."""
    counted = re.fullmatch(r"(?:two|2)(?: cards)? ?[,:(-](.*)", words)
    return cards if counted and len(cards := cards_in(counted[1])) == 2 else cards_in(words)


def _with_unspoken_discard(clause: Clause, told_apart: bool) -> dict[str, str]:
    """The words of each verb, for `keeps the boat, fish on the left` and the like."""
    cards, keeps = [NAME_OF[card] for card in _drawn(clause.words())], clause.verb == "keep"
    if clause.phrases["pile"].paused and len(cards) <= (1 if keeps else 2):
        return {}  # the pile stands alone
    if told_apart or len(cards) < 2 or not clause.comes_before("cards", "pile"):
        raise SeasimError(NAME_THE_DISCARD)
    rest = cards if len(cards) == 2 and not keeps else cards[:-1]
    return {"keep" if keeps else "draw": ", ".join(rest), "discard": cards[-1]}


def _matched(drawn: Cards, kept: int, discarded: int) -> Cards:
    """The reading that claims least, provided that every other reading is a case of it."""
    if len(drawn) > 2:
        raise SeasimError(f"a draw is of two cards, not {len(drawn)}")
    one, other = (*drawn, NO_CARD, NO_CARD)[:2]
    readings: list[Cards] = []
    for first, second in ((one, other), (other, one)):
        keep, discard = _both(kept, first), _both(discarded, second)
        if keep is not None and discard is not None:
            readings.append((keep, discard))
    if not readings:
        raise SeasimError("the cards kept and discarded are not the two that were drawn")
    if len(drawn) == 2 and kept == NO_CARD:  # a card that was not seen was not discarded
        readings = [cards for cards in readings if cards[1] != NO_CARD]
    if not readings or any(cards[1] == NO_CARD for cards in readings):
        raise SeasimError(NAME_THE_DISCARD)
    for cards in readings:
        if all(_covers(cards, each) for each in readings):
            return cards
    raise SeasimError("say which card is kept and which is discarded")


def pick(kept: int, seen: Cards, size: int) -> Cards:
    """`size` cards: the one that is kept, then the others that were seen, then `?`."""
    alike = [card for card in seen if _both(kept, card) is not None]
    rest = list(seen)
    if kept in alike and all(MEANINGS[kept] <= MEANINGS[card] for card in alike):
        rest.remove(kept)
    elif len(set(alike)) == 1:
        rest.remove(alike[0])
        kept = _both(kept, alike[0]) or 0
    elif alike:
        raise SeasimError("say which card is kept")
    elif len(seen) >= size:
        raise SeasimError(f"{NAME_OF[kept]} is not among the cards that were seen")
    return (kept, *rest, *(NO_CARD,) * (size - 1 - len(rest)))
