"""From clauses to moves. Several clauses may tell one move, and `takes` depends on the last duo."""

import re
from collections.abc import Sequence

from seasim.records.draft import Draft
from seasim.records.notation import NAME_OF, Move, check_form, kind_of
from seasim.records.notes.clauses import Clause
from seasim.records.notes.drawing import NAME_THE_DISCARD, Cards, cards_in, kept_and_discarded, pick
from simulator.cards import NO_CARD
from simulator.errors import SeasimError, quoted
from simulator.kinds import Kind
from simulator.moves import PLAY_KINDS, Play
from simulator.observations import Verb

_PLAY_OF = {tuple(sorted(kinds)): play for play, kinds in PLAY_KINDS.items()}
_OF_A_DRAW = ("draw", "keep", "discard")
_CALLS = {"end": Verb.END, "stop": Verb.STOP, "last_chance": Verb.LAST_CHANCE}
_LOBSTER_SHOWS = 5
_WHICH_PILE = "say which pile, left or right"


class Misread(SeasimError):
    """Its message already quotes the line."""


class Goes:
    """Adds moves to a draft. The latest waits as a `step`, since the next line may say more."""

    def __init__(self, draft: Draft, viewer: int | None) -> None:
        self.draft, self.viewer = draft, viewer
        self.step: list[Clause] = []

    def add(self, clause: Clause) -> None:
        if clause.verb == "draw" and re.match("from|off|out", clause.words("pile")):
            clause.verb = "take"
        if clause.verb == "take" and self._chooses(clause):
            clause.verb = "keep"
        if not self._continues(clause):
            self.flush()
        self.step.append(clause)

    def flush(self) -> None:
        step, self.step = self.step, []
        source = " and ".join(dict.fromkeys(clause.source for clause in step))
        try:
            if step:
                self._play(step, source)
        except SeasimError as error:
            raise Misread(f"{source}: {error}") from None

    def draw_for_fish(self, source: str) -> None:
        """Notes may leave out the cards that two fish give."""
        if self._effect() == Play.FISH and self.draft.deck_size:
            self.draft.add(self._from_deck(self.draft.moves[-1].seat, ()), source)

    def _chooses(self, clause: Clause) -> bool:
        """As `takes` does in `draws boat and fish, takes the fish`."""
        drawing = [(each.verb, each.seat, "pile" in each) for each in self.step]
        return drawing == [("draw", clause.seat, False)] and list(clause.phrases) == ["cards"]

    def _continues(self, clause: Clause) -> bool:
        verbs = [each.verb for each in self.step]
        if not verbs or clause.seat != self.step[0].seat or clause.verb in verbs:
            return False
        head = self.step[0]
        if head.verb in ("search", "look", "peek", "steal"):
            searching = head.verb == "search" or self._effect(head.seat) == Play.CRABS
            same_pile = searching and head.value("pile") in (None, clause.value("pile"))
            if "pile" in clause and not same_pile:
                return False
            following = ("take", "draw", "keep", *(("swap", "steal") * (head.verb == "look")))
            return len(verbs) == 1 and clause.verb in following
        if head.verb == "take":
            of_the_deck = "deck" in head or bool(re.match(r"(?:2|two)\b", head.words()))
            of_the_deck &= "pile" not in head and "player" not in head
            return of_the_deck and clause.verb in ("keep", "discard")
        dolphins = clause.verb == "draw" and self._under("dolphins", clause.seat)
        return head.verb in _OF_A_DRAW and clause.verb in _OF_A_DRAW and not dolphins

    def _play(self, step: list[Clause], source: str) -> None:
        head, seat = step[0], step[0].seat
        if "with" in head and head.verb not in ("lay", "shield", "swap"):
            self._add(self._lay(seat, head.words("with"), "duo"), source)
        if "nothing" in head and head.verb != "swap":
            if len(head.phrases) > 1 + ("player" in head) or step[1:]:
                raise SeasimError(f"{quoted(head.words('nothing'))} contradicts the rest")
            if head.verb != "lay" and self._effect(seat) == Play.FISH and self.draft.deck_size:
                raise SeasimError("two fish give the top card of the deck")
            return
        move, showing = self._move(step), cards_in(_only(step, "showing"))
        if move.verb == Verb.STOP and showing:
            self.draft.state("hands", seat, [NAME_OF[card] for card in showing])
        else:
            move = move._replace(shown=showing)
        self._add(move, source)

    def _add(self, move: Move, source: str) -> None:
        if move.verb != Verb.TOP:
            self.draw_for_fish(source)
        self.draft.add(check_form(move), source)

    def _move(self, step: list[Clause]) -> Move:
        head, verbs = step[0], {clause.verb for clause in step}
        seat, effect = head.seat, self._effect(head.seat)
        if head.verb in _CALLS:
            return Move(seat, _CALLS[head.verb], 0, ())
        if head.verb in ("lay", "shield"):
            how = "shield" if head.verb == "shield" or "face_down" in head else head.words("duo")
            return self._lay(seat, f"{head.words()}, {head.words('with')}".strip(", "), how)
        if (
            "swap" in verbs
            or (verbs == {"look"} and "player" in head)
            or ("hand" in head and effect == Play.SWIMMERS)
        ):
            return self._swap(step)
        if "steal" in verbs or any("player" in clause for clause in step):
            return self._steal(step)
        if head.verb == "search" or ("pile" in head and head.verb in ("take", "look")):
            return self._from_pile(step)
        if head.verb in ("peek", "look") or effect == Play.CRAB_LOBSTER:
            return self._peek(step)
        if effect in (Play.SWIMMER_SHARK, Play.SHARKS) and verbs == {"take"} and "deck" not in head:
            return self._steal(step)
        if effect == Play.CRABS and verbs == {"take"}:
            raise SeasimError(_WHICH_PILE)
        _allow(step, "cards pile deck top with")
        cards, side = kept_and_discarded(step, self.viewer in (None, seat))
        if side is not None:
            return Move(seat, Verb.DRAW, side, cards)
        if (self.draft.mover == seat and effect != Play.BOATS) or self._is_stung(seat):
            return self._from_deck(seat, cards)
        if head.verb == "take" and "deck" not in head and not head.word.startswith(("g", "top")):
            raise SeasimError(f"{_WHICH_PILE}, or the deck")
        if self.draft.deck_size > 1:
            raise SeasimError(NAME_THE_DISCARD)
        return Move(seat, Verb.DRAW, 0, cards or (NO_CARD,))

    def _lay(self, seat: int, words: str, how: str) -> Move:
        cards = cards_in(words)
        if how == "shield":
            return Move(seat, Verb.SHIELD, 0, cards or (NO_CARD,))
        if re.match(r"(?:the )?(?:crabs|boats|fish|swimmers|sharks)\b", words) or how:
            duo = [card for card in cards if kind_of(card) != Kind.STARFISH]
            cards = (*duo, *cards) if len(duo) == 1 else cards  # as in `lays crabs`
        if len(cards) == 1 and kind_of(cards[0]) == Kind.SHELL:
            return Move(seat, Verb.SHIELD, 0, cards)
        if len(cards) not in ((3,) if "trio" in how else (2, 3)):
            raise SeasimError("name the two cards of one duo, and its starfish if it has one")
        cards = tuple(sorted(cards, key=lambda card: kind_of(card) == Kind.STARFISH))
        return Move(seat, Verb.DUO if len(cards) == 2 else Verb.TRIO, 0, cards)

    def _from_deck(self, seat: int, cards: Cards) -> Move:
        sunfish = self._effect(seat) == Play.FISH and self._under("sunfish", seat)
        unseen = min(1 + sunfish, max(1, self.draft.deck_size))
        return Move(seat, Verb.TOP, 0, cards or (NO_CARD,) * unseen)

    def _from_pile(self, step: list[Clause]) -> Move:
        _allow(step, "cards pile top there for with showing")
        head, last = step[0], self.draft.moves[-1:]
        sides = [side for clause in step if (side := clause.value("pile")) is not None]
        if not sides:
            raise SeasimError(_WHICH_PILE)
        again = [(move.seat, move.verb) for move in last] == [(head.seat, Verb.SEARCH)]
        searching = head.verb != "take" or again or self._effect(head.seat) == Play.CRABS
        if head.verb == "look" and "cards" in head:
            raise SeasimError("say which card is taken")
        return Move(head.seat, Verb.SEARCH if searching else Verb.TAKE, sides[0], _taken(step))

    def _peek(self, step: list[Clause]) -> Move:
        _allow(step, "cards deck top with")
        head, size = step[0], min(_LOBSTER_SHOWS, self.draft.deck_size)
        seen, kept = (cards_in(clause.words()) for clause in (head, step[-1]))
        seen = tuple(card for card in seen if card != NO_CARD or head.verb == "peek")
        if len(step) == 1 and seen and (head.verb == "look" or (head.verb != "peek" and seen[1:])):
            raise SeasimError("say which card is kept")
        if len(step) == 1:
            return Move(head.seat, Verb.PEEK, 0, (*seen, *(NO_CARD,) * (size - len(seen))))
        if len(kept) > 1 or len(step) > 2:
            raise SeasimError("the lobster keeps one card")
        seen = tuple(card for card in seen if card != NO_CARD)
        return Move(head.seat, Verb.PEEK, 0, pick(kept[0] if kept else NO_CARD, seen, size))

    def _steal(self, step: list[Clause]) -> Move:
        _allow(step, "cards player hand duo there with")
        seat, effect = step[0].seat, self._effect(step[0].seat)
        robs = effect == Play.SHARKS or (effect is None and step[0].word.startswith("rob"))
        cards = _taken(step)
        if robs and len(cards) == 1 and _only(step, "duo"):
            cards *= 2
        return Move(seat, Verb.ROB if robs else Verb.STEAL, self._victim(step), cards)

    def _swap(self, step: list[Clause]) -> Move:
        swap = step[-1]
        _allow(step[:-1], "player hand")
        if swap.verb != "swap" or "nothing" in swap:
            _allow([swap], "player hand nothing showing")
            if swap.verb not in ("look", "swap"):
                raise SeasimError("write it as in 'swaps crab for boat'")
            return Move(swap.seat, Verb.SWAP, self._victim(step), ())
        given, taken = cards_in(swap.words()), cards_in(_only([swap], "for", "with"))
        if not taken and set(given) == {NO_CARD}:
            given = taken = (NO_CARD,)
        if len(given) != 1 or len(taken) != 1:
            raise SeasimError(
                "write it as in 'swaps crab for boat', 'swaps a card' or 'swaps nothing'"
            )
        if re.match(r"(?:his|her|their)\b", wanted := _only([swap], "for", "with")):
            raise SeasimError(f"write a name in {quoted(wanted)}")
        theirs = "player" in swap and not swap.words("player").startswith("with ")
        owned = swap.phrases["player"].kind == "owner" if theirs else False
        after_it = swap.words("player").startswith("from ") and swap.comes_before("player", "for")
        if (owned and swap.comes_before("player", "cards")) or after_it:
            given, taken = taken, given  # `swaps Bob's boat for a crab`
        return Move(swap.seat, Verb.SWAP, self._victim(step), (*given, *taken))

    def _victim(self, step: list[Clause]) -> int:
        seat, names = step[0].seat, self.draft.names
        named = {victim for clause in step if (victim := clause.value("player")) is not None}
        if len(named) > 1 or (not named and len(names) > 2):
            raise SeasimError(f"name one opponent, as in 'from {names[seat - 1]}'")
        return named.pop() if named else 1 - seat

    def _effect(self, seat: int | None = None) -> Play | None:
        """The duo that has just been laid, by this seat or by any."""
        for move in self.draft.moves[-1:]:
            if seat in (None, move.seat):
                return _play_of(move)
        return None

    def _under(self, event: str, seat: int) -> bool:
        entry = self.draft.round
        return event in (entry.get("event"), entry["held"][seat] if "held" in entry else None)

    def _is_stung(self, seat: int) -> bool:
        moves = self.draft.moves
        if any((move.seat, move.verb) == (seat, Verb.SHIELD) for move in moves):
            return False
        for move in reversed(moves):
            if move.seat == seat or _play_of(move) == Play.SWIMMER_JELLYFISH:
                return move.seat != seat
        return False


def _play_of(move: Move) -> Play | None:
    return _PLAY_OF.get(tuple(sorted(map(kind_of, move.cards)))) if move.verb == Verb.DUO else None


def _allow(step: Sequence[Clause], phrases: str) -> None:
    """A verb such as `takes` has several meanings, and each has fewer phrases than the verb."""
    for clause in step:
        for phrase in clause.phrases:
            if phrase not in phrases.split() or (phrase == "with" and clause is not step[0]):
                words, verb = quoted(clause.words(phrase)), quoted(clause.word)
                raise SeasimError(f"{words} does not go with {verb} here")


def _only(step: Sequence[Clause], *phrases: str) -> str:
    found = [clause.words(phrase) for clause in step for phrase in phrases if phrase in clause]
    if len(found) > 1:
        raise SeasimError(f"it cannot be both {quoted(found[0])} and {quoted(found[1])}")
    return found[0] if found else ""


def _taken(step: Sequence[Clause]) -> Cards:
    """The cards of a move, which `steals a card, gets a boat` names in its second clause."""
    named = [cards_in(clause.words(phrase)) for clause in step for phrase in ("cards", "for")]
    known = {cards for cards in named if cards not in ((), (NO_CARD,))}
    if len(known) > 1:
        raise SeasimError("name the card that is taken once")
    return known.pop() if known else (NO_CARD,)
