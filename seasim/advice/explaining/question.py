"""A decision as its explanation needs it, whether it is from a game or was described."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from reports.advice.reasons import YOU
from seasim.advice.describing.choices import NamedOption, choices_of
from seasim.advice.describing.position import Position
from seasim.advice.judging.described import examples_in
from seasim.advice.judging.ranking import Ranking
from seasim.records.alternatives import Alternative, agreed
from seasim.records.options import Names, deed_of, option_key, seat_name
from simulator.cards import KIND_OF, NO_CARD
from simulator.kinds import NO_KIND
from simulator.moves import Phase, Place
from simulator.state import NOBODY, Game, Match


@dataclass(frozen=True)
class Question:
    names: Mapping[int, NamedOption]  # by option
    examples: Sequence[Alternative]  # games that the player cannot tell from their own
    seats: Sequence[str]  # what to call each player, from the one who chooses on
    knows_own_cards: bool = True
    knows_score: bool = True
    knows_bet: bool = True  # the card points of whoever called LAST CHANCE

    @classmethod
    def of_views(cls, views: Sequence[Alternative], names: Names = None) -> Self:
        """Its options are named without any card that the views disagree on."""

        def name(option: int) -> NamedOption:
            each = ((game, its[option]) for game, its, _ in views)
            key, deed = agreed([[option_key(*e), deed_of(*e, names)] for e in each])
            return NamedOption(option, key, deed)

        match = views[0].game.match
        options = {option: name(option) for option in views[0].options}
        return cls(options, views, _seats(match.turn, match.setup.players, names))

    @classmethod
    def described(cls, position: Position, ranking: Ranking) -> Self:
        names = {choice.option: choice for choice in choices_of(position)}
        examples = [
            Alternative(sample.game, {option: sample.actions[option] for option in names})
            for sample in examples_in(ranking)
        ]
        seats = [position.name_of(place) for place in range(len(position.seats))]
        caller = position.seats[position.caller or 0]
        knows_bet = caller.points is not None or (caller.hand is not None and caller.all_played)
        knows_own_cards = position.me.is_all_named
        return cls(names, examples, seats, knows_own_cards, bool(position.score), knows_bet)

    @property
    def phase(self) -> Phase:
        return Phase(self.examples[0].game.match.phase)

    @property
    def is_last_go(self) -> bool:
        return self.phase != Phase.EVENT and self.examples[0].game.table.caller != NOBODY

    def runner_up(self, ranking: Ranking) -> int:
        """The best option that differs from the very best in more than the pile for a discard.

        There is nothing to say of two that always win, so it is one that does not, if there is any.
        """
        key = self.names[ranking.best.option].key
        others = [v for v in ranking.options if self.names[v.option].key != key]
        return min(others, key=lambda valued: valued.win.value == 1).option

    def events_at_stake(self) -> dict[str, int]:
        """By the field of `Outcome` that counts each. One that was sampled is left out."""
        first, *others = (_events_in(example.game.match) for example in self.examples)
        return {name: e for name, e in first.items() if all(o.get(name) == e for o in others)}

    def kind_gained(self, option: int) -> int | None:
        """None if the option names no card, and NO_KIND for a card that is not known."""
        cards = {card_gained(game, its[option]) for game, its, _ in self.examples}
        kinds = {KIND_OF[card] for card in cards}
        return None if cards == {NO_CARD} else kinds.pop() if len(kinds) == 1 else NO_KIND


def _events_in(match: Match) -> dict[str, int]:
    if not match.setup.pepper or match.phase == Phase.EVENT:
        return {}
    mine = match.held[match.turn]
    held = {"keeps": mine, "rival_keeps": sum(match.held) - mine}
    named = {name: bits.bit_length() - 1 for name, bits in held.items() if bits.bit_count() == 1}
    return named | {"gets": match.event, "rival_gets": match.event}


def card_gained(game: Game, option: int) -> int:
    phase = game.match.phase
    if phase in (Phase.TAKE, Phase.ANGELFISH) and option != Place.DECK:
        return game.table.piles[option].top
    return option if phase in (Phase.KEEP, Phase.SEARCH, Phase.PEEK, Phase.SWAP) else NO_CARD


def _seats(turn: int, players: int, names: Names) -> list[str]:
    """Whoever chooses is addressed, unless another seat is the reader's."""
    me, *others = (seat_name((turn + place) % players, names) for place in range(players))
    if not names and players == 2:
        others = ["the opponent"]
    return [me if YOU in others else YOU, *others]
