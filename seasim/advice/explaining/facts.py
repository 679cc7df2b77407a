"""What speaks for one option over another, in what the acting seat can see for itself."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from reports.results.reasons import Cause
from seasim.advice.explaining.parts import Found, Part
from seasim.advice.explaining.preview import Preview
from seasim.reading.card_words import kind_name
from seasim.records.options import card_words
from simulator.cards import CARDS, KIND_OF, MERMAID_CARD, NO_CARD, UNIT, unpack
from simulator.events import Event
from simulator.go import possible_plays
from simulator.holding import Holding
from simulator.kinds import FAMILY_OF, Kind
from simulator.moves import FIRST_KIND, SECOND_KIND, Phase, Place, Play
from simulator.native import switched
from simulator.scoring import WORTH, duos
from simulator.state import Game
from simulator.stepping import Snapshot, take_snapshot
from simulator.view import knowledge_of

# Points of one's own also end the round sooner, and so leave the others fewer.
_THEIRS, _BET = {Part.RIVAL_POINTS, Part.MATCH_END}, {Part.BET}
_OWN = _THEIRS | {Part.OWN_POINTS}
_DECISIVE, _EFFECT = 100, 2  # weights, beside card points
_STEALS = (Play.SWIMMER_SHARK, Play.SWIMMERS)
_PLAIN_DUOS = {play for play in Play if Play.NOTHING < play < Play.SHIELD}
_OF_EACH_KIND = switched(lambda: {KIND_OF[card]: card for card in CARDS})

Facts = Iterator[Found]


def _found(cause: Cause, parts: set[Part], weight: float, **values: Any) -> Found:
    cards = {key: card_words(values[key]) for key in ("card", "other_card") if key in values}
    return Found(cause, parts, weight, values | cards)


def of_events(good: int, bad: int) -> Facts:
    """The better event's boon, or the worse one's burden."""
    event = bad if Event(bad).hinders else good
    yield _found(Cause.EVENT, _OWN, 1, event=Event(event))


class Comparison:
    """Two options of a game. `own` says whether the player's own cards are really known."""

    def __init__(self, game: Game, good: Preview, bad: Preview, own: bool, bet: bool) -> None:
        self.game, self.good, self.bad, self.own = game, good, bad, own
        self.view, self.holding = Snapshot(), game.seats[game.match.turn].holding
        take_snapshot(game, game.match.turn, 0, self.view)
        self.phase, self.last_go = Phase(game.match.phase), bool(self.view.last_chance)
        self.bet = (
            game.table.shown[game.table.caller].revealed_points if self.last_go and bet else None
        )

    def facts(self) -> Facts:
        yield from self._of_gifts()
        if self.phase in (Phase.VICTIM, Phase.ROB):
            yield from self._of_victims()
        if not self.own or self.phase == Phase.CALL:
            return
        yield from self._of_plans()
        yield from self._of_bet()
        if self.phase == Phase.LAY:
            yield from self._of_laying()
        elif self.phase == Phase.DISCARD:
            yield from self._of_discard()
        elif self.phase == Phase.GIVE:
            yield from self._of_giving()
        elif self.phase != Phase.VICTIM:
            yield from self._of_cards(self.good.card, self.bad.card)

    def _place(self, seat: int) -> int:
        return int((seat - self.view.seat) % self.view.players)

    def _known(self, seat: int) -> Holding:
        holding = Holding()
        knowledge_of(self.view).fill_known(holding, seat)
        return holding

    def _of_gifts(self) -> Facts:
        """The tops that only the worse option leaves to the next player."""
        plays_on = not self.bad.ends_the_round and self.view.caller != self.view.next_seat
        left = self.bad.tops - (set() if self.good.ends_the_round else self.good.tops)
        drew = self.phase == Phase.TAKE and self.good.card == NO_CARD
        theirs, nothing = self._known(self.view.next_seat), Holding()
        nothing.begin(theirs.events, theirs.white_counts)
        hand = theirs.hand_kinds
        for card in sorted(left) if plays_on and not drew else ():
            gain, wins = theirs.gain(card), card == MERMAID_CARD and theirs.one_mermaid_short
            gain *= gain > nothing.gain(card)  # otherwise it is no more to them than to anyone
            if self.phase == Phase.TAKE and self.bad.card == NO_CARD:  # a discard may yet cover it
                if wins:
                    yield _found(Cause.DENIES_MERMAID, {Part.MERMAIDS}, _DECISIVE, rival=1)
                elif gain:
                    yield _found(Cause.DENIES, _THEIRS, 0.9 * gain, card=card, gain=gain, rival=1)
            elif wins:
                yield _found(Cause.GIFTS_MERMAID, {Part.MERMAIDS}, _DECISIVE, rival=1)
            elif self.phase == Phase.CALL:
                continue
            elif gain == WORTH[KIND_OF[card]] and duos(hand + UNIT[card]) > duos(hand):
                yield _found(Cause.GIFTS_DUO, _THEIRS, gain + 1, card=card, rival=1)
            elif gain > max(map(theirs.gain, self.good.tops - self.bad.tops), default=0):
                yield _found(Cause.GIFT, _THEIRS, 0.9 * gain, card=card, gain=gain, rival=1)
            elif not gain:
                partners = [int(kind) for kind in _partners(KIND_OF[card])]
                yield _found(Cause.LIKELY_GIFT, _THEIRS, 0, card=card, rival=1, partners=partners)

    def _of_plans(self) -> Facts:
        good, bad = self.good, self.bad
        if good.wins and not bad.wins:
            yield _found(Cause.LAST_MERMAID, {Part.MERMAIDS}, _DECISIVE)
        gifts = [[s for s in p.later if s.phase == Phase.ANGELFISH] for p in (good, bad)]
        if gifts[0] and not gifts[1]:
            yield _found(Cause.ANGELFISH, _OWN, 3 + gifts[0][0].gain, card=gifts[0][0].card)
        if _feeds_dolphins(good) and not _feeds_dolphins(bad):
            drawn = [self.view.drawn(0), self.view.drawn(1)]
            yield _found(Cause.DOLPHINS, _OWN, _EFFECT, card=sum(drawn) - good.card)
        # A pile's search, like the angelfish's gift, has a sentence of its own.
        steps = [s for s in good.later if s.phase != Phase.ANGELFISH][self.phase == Phase.PILE :]
        gained = sum(step.gain for step in steps if step.card != NO_CARD)
        calls = any(step.phase == Phase.CALL for step in steps) and len(steps) > 1
        if (gained or calls or (good.wins and steps)) and (good.wins or good.points > bad.points):
            told = [[step.deed.brief, step.gain * (step.card != NO_CARD)] for step in steps]
            yield _found(Cause.PLAN, _OWN | _BET, gained + 1 + _DECISIVE * good.wins, steps=told)
        if self._sails_before_calling(good) and not self._sails_before_calling(bad):
            yield _found(Cause.BOATS_FIRST, _OWN | _BET, _EFFECT + 0.5)

    def _sails_before_calling(self, preview: Preview) -> bool:
        """Whether it lays two boats with enough points to call already."""
        if self.last_go or not self.view.deck_size:
            return False
        points = accumulate((step.gain for step in preview.steps), initial=self.view.points)
        return any(
            (step.phase, step.option) == (Phase.LAY, Play.BOATS) and had >= self.view.points_to_call
            for step, had in zip(preview.steps, points, strict=False)
        )

    def _of_bet(self) -> Facts:
        """The caller wins a tie."""
        good, bad, bet = self.good, self.bad, self.bet
        if bet is None or bad.points > bet:
            return
        if good.points > bet:
            yield _found(Cause.BEATS_BET, _BET, _DECISIVE / 2, points=good.points, bet=bet)
        elif self.phase == Phase.TAKE and good.card == NO_CARD and bad.is_settled:
            enough = (
                c for c in _OF_EACH_KIND.values() if self.view.points + self.view.gain(c) > bet
            )
            if outs := sum(self.view.unseen(KIND_OF[card]) for card in enough):
                yield _found(Cause.OUTS, _BET, _EFFECT, other_card=bad.card, bet=bet, outs=outs)

    def _of_cards(self, card: int, other: int) -> Facts:
        """NO_CARD is the deck, or no card at all."""
        view, good, bad = self.view, self.good, self.bad
        gain, less = (0 if each == NO_CARD else view.gain(each) for each in (card, other))
        if card == NO_CARD:
            if self.phase == Phase.TAKE and view.deck_size > 1 and not less:
                yield _found(Cause.CHOICE_OF_TWO, _OWN, 0.5, card=other)
            yield from self._of_dead_card(other)
            return
        hopeless = self.bet is not None and good.is_settled and good.points <= self.bet
        if gain > less and not hopeless:
            cause = Cause.POINTS if other == NO_CARD else Cause.MORE_POINTS
            others = {} if other == NO_CARD else {"other_card": other, "less": less}
            yield _found(cause, _OWN | _BET, gain - less, card=card, gain=gain, **others)
        if (play := self._duo_with(card)) and not self._duo_with(other):
            kinds = FIRST_KIND[play], SECOND_KIND[play]
            partner = kind_name(kinds[kinds[0] == KIND_OF[card]])
            yield _found(Cause.DUO, _OWN | _BET, _EFFECT, card=card, partner=partner, play=play)
        after = self._with(card).colour_bonus
        if after > max(view.colour_bonus, self._with(other).colour_bonus, 1):
            cause, weight = (Cause.LAST_BONUS, 1.1) if self.last_go else (Cause.BONUS, 0.3)
            if not (self.bet is not None and min(good.points, bad.points) > self.bet):
                yield _found(cause, _OWN, weight, card=card, less=view.colour_bonus, more=after)
        if self.phase == Phase.SWAP:
            # After swapping nothing, `card` may be one that a later duo fetches from elsewhere.
            loss, less_loss = (self._loss(view.victim, one.steps[0].card) for one in (good, bad))
            if loss > less_loss:
                rival = self._place(view.victim)
                yield _found(Cause.RIVAL_LOSS, _THEIRS, loss - less_loss, loss=loss, rival=rival)
        if not self.last_go:
            if view.points + less < view.points_to_call <= view.points + gain:
                points = view.points + gain
                yield _found(Cause.ENOUGH_TO_CALL, _OWN, 0.8, card=card, points=points)
            yield from self._of_prospect(card, other)

    def _with(self, card: int) -> Holding:
        holding = Holding.from_buffer_copy(self.holding)
        if card != NO_CARD:
            holding.add(card)
        return holding

    def _loss(self, seat: int, card: int) -> int:
        theirs = self._known(seat)
        points = theirs.points
        if card != NO_CARD:
            theirs.remove(card)
        return int(points - theirs.points)

    def _duo_with(self, card: int) -> Play:
        """A new duo that the card allows, if its effect would find anything."""
        new = possible_plays(self._with(card), 1) & ~possible_plays(self.holding, 1)
        return min(
            (play for play in _PLAIN_DUOS - self._idle() if new >> play & 1), default=Play.NOTHING
        )

    def _idle(self) -> set[Play]:
        """The duos whose effect would find nothing."""
        shown = self.game.table.shown
        exposed = [shown[seat] for seat in self.view.opponents if not self.view.protected(seat)]
        idle = set() if any(each.hand_size for each in exposed) else set(_STEALS)
        return idle if any(each.laid_size for each in exposed) else idle | {Play.SHARKS}

    def _promise(self, card: int) -> tuple[float, int, int]:
        """What a card adds to the worth of the unseen ones; and their best kind, with its gain."""
        view, then = self.view, self._with(card)
        family = FAMILY_OF[Kind(KIND_OF[card])] if card != NO_CARD else ()
        hopes = [
            (view.unseen(kind) * (gain - view.gain(_OF_EACH_KIND[kind])), int(kind), gain)
            for kind in family
            if view.unseen(kind)
            for gain in [min(then.gain(each) for each in CARDS if KIND_OF[each] == kind)]
        ]
        return max(hopes, default=(0, 0, 0))

    def _of_prospect(self, card: int, other: int) -> Facts:
        (promise, kind, gain), (less, *_) = self._promise(card), self._promise(other)
        if promise > max(0, less) and gain > 0:
            values = {"wanted": kind_name(kind), "gain": gain, "unseen": self.view.unseen(kind)}
            yield _found(Cause.PROSPECT, _OWN, min(0.9, (promise - less) / 10), card=card, **values)
        yield from self._of_dead_card(other)

    def _of_dead_card(self, card: int) -> Facts:
        if card == NO_CARD or self.last_go or self.view.gain(card):
            return
        partners = _partners(KIND_OF[card])
        if partners and not any(map(self.view.unseen, partners)):
            yield _found(Cause.DEAD_CARD, _OWN, 0.95, card=card)

    def _of_discard(self) -> Facts:
        still_open, covered = (
            self.view.top(self.bad.steps[0].option),
            self.view.top(self.good.steps[0].option),
        )
        gain = 0 if still_open == NO_CARD or self.last_go else self.view.gain(still_open)
        if gain and gain > self.view.gain(covered):
            yield _found(Cause.STAYS_OPEN, _OWN, 0.4 * gain, card=still_open, gain=gain)

    def _of_laying(self) -> Facts:
        view, play, other = self.view, self.good.steps[0].option, self.bad.steps[0].option
        if play == Play.SHIELD:
            yield _found(Cause.SHIELD, _OWN, 1)
        elif other in (Play.NOTHING, play | Play.TRIO) and play in _PLAIN_DUOS - self._idle():
            cause = Cause.LAST_EFFECT if self.last_go else Cause.EFFECT
            if play != Play.BOATS or not self._sails_before_calling(self.good):
                yield _found(cause, _OWN | _BET, 0.9, play=Play(play))
        piles = [*view.pile(Place.LEFT), *view.pile(Place.RIGHT)]
        barren = other == Play.CRABS and not any(map(view.gain, piles))
        if not self.last_go and (barren or other in self._idle()) and other != Play.SHARKS:
            yield _found(Cause.WASTED, _OWN, _EFFECT, play=Play(other))

    def _of_giving(self) -> Facts:
        card, other = self.good.steps[0].option, self.bad.steps[0].option
        less, more = self.view.loss(card), self.view.loss(other)
        if less < more:
            yield _found(
                Cause.CHEAPER, _OWN, more - less, card=card, other_card=other, less=less, more=more
            )
        victim = self.view.victim
        if (gain := self.view.known_gain(victim, other)) > self.view.known_gain(victim, card):
            yield _found(
                Cause.GIFT, _THEIRS, gain, card=other, gain=gain, rival=self._place(victim)
            )

    def _of_victims(self) -> Facts:
        view, seats = self.view, [preview.steps[0].option for preview in (self.good, self.bad)]
        seat, other = map(view.duo_owner, seats) if self.phase == Phase.ROB else seats
        who = {"rival": self._place(seat), "other": self._place(other)}
        if self.phase == Phase.VICTIM:
            hands = [unpack(knowledge_of(view).rival_hand(each)) for each in (seat, other)]
            loot, less = (
                sum(map(view.gain, hand)) / view.hand_size(each)
                for hand, each in zip(hands, (seat, other), strict=True)
            )
            if self.own and loot > less:
                card, size = max(hands[0], key=view.gain), view.hand_size(seat)
                values = {
                    "card": card,
                    "gain": view.gain(card),
                    "size": size,
                    "rival": who["rival"],
                }
                yield _found(Cause.KNOWN_LOOT, _OWN, 1 + loot - less, **values)
        elif self.own and (gain := self.good.steps[0].gain) > self.bad.steps[0].gain:
            told = [[self.good.steps[0].deed._replace(who=""), gain]]
            yield _found(Cause.PLAN, _OWN, gain, steps=told)
        if (more := view.known_points(seat)) > (fewer := view.known_points(other)) + 1:
            yield _found(
                Cause.STRONGER_HAND, _THEIRS, (more - fewer) / 3, more=more, less=fewer, **who
            )
        if (more := view.total(seat)) > (fewer := view.total(other)) + 2:
            sizes = [view.hand_size(seat), view.hand_size(other)]
            known = [view.known_points(seat), view.known_points(other)]
            figures = {"more": more, "less": fewer, "sizes": sizes, "known": known}
            yield _found(Cause.MATCH_LEADER, _THEIRS, (more - fewer) / 8, **figures, **who)


def _partners(kind: int) -> list[Kind]:
    """The kinds that one of this kind scores with."""
    alone = (Kind.MERMAID, Kind.STARFISH, Kind.SEAHORSE)
    pairs_with_itself = kind <= Kind.FISH or Kind.SHELL <= kind <= Kind.SAILOR
    family = FAMILY_OF[Kind(kind)]
    return [] if kind in alone else [k for k in family if k != kind or pairs_with_itself]


def _feeds_dolphins(preview: Preview) -> bool:
    game = preview.game
    return bool(
        preview.steps[0].phase == Phase.KEEP
        and game.match.phase == Phase.TOP
        and game.match.turn == preview.seat
        and game.table.effect == Play.NOTHING
    )
