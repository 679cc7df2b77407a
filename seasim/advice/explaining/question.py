"""A decision as its explanation needs it, whether it is from a game or was described."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from seasim.advice.describing.choices import choices_of
from seasim.advice.describing.position import Position
from seasim.advice.judging.ranking import Ranking
from seasim.records.alternatives import Alternative, agreed
from seasim.records.options import Names, describe_option, option_key
from simulator.cards import KIND_OF, NO_CARD, NO_KIND
from simulator.moves import Phase, Place
from simulator.rollouts.endings import card_gained, is_about_cards
from simulator.state import NOBODY, Game


class Name(NamedTuple):
    key: str  # a kept card has the same for each pile that the other may go on
    label: str
    discard: Place | None = None


class Example(NamedTuple):
    """A game that the player cannot tell from their own."""

    game: Game
    options: Mapping[int, int]  # each of the question's options, as this game numbers it


@dataclass(frozen=True)
class Question:
    names: Mapping[int, Name]  # by option
    examples: Sequence[Example]
    next_player: str
    knows_own_cards: bool = True
    knows_score: bool = True
    knows_bet: bool = True  # the card points of whoever called LAST CHANCE

    @classmethod
    def of_views(cls, views: Sequence[Alternative], names: Names = None) -> Self:
        """Its options are named without any card that the views disagree on."""
        examples = [Example(view.game, view.options) for view in views]

        def name(option: int) -> Name:
            each = ((game, its[option]) for game, its in examples)
            return Name(*agreed([[option_key(*e), describe_option(*e, names)] for e in each]))

        match = views[0].game.match
        players = match.setup.players
        next_player = names[(match.turn + 1) % players] if names else _unnamed(players)
        return cls({option: name(option) for option in views[0].options}, examples, next_player)

    @classmethod
    def described(cls, position: Position, examples: Sequence[Example]) -> Self:
        names = {c.option: Name(c.key, c.label, c.discard) for c in choices_of(position)}
        next_player = _unnamed(len(position.seats))
        caller = position.seats[position.caller or 0]
        knows_bet = caller.points is not None or (caller.hand is not None and caller.all_played)
        knows_own_cards = position.me.is_all_named
        return cls(names, examples, next_player, knows_own_cards, bool(position.score), knows_bet)

    @property
    def phase(self) -> Phase:
        return Phase(self.examples[0].game.match.phase)

    @property
    def players(self) -> int:
        return self.examples[0].game.match.setup.players

    @property
    def is_about_cards(self) -> bool:
        return bool(is_about_cards(self.examples[0].game))

    @property
    def is_last_go(self) -> bool:
        return self.phase != Phase.EVENT and self.examples[0].game.table.caller != NOBODY

    @property
    def best_rival(self) -> str:
        return self.next_player if self.players == 2 else "the best opponent"

    @property
    def any_rival(self) -> str:
        return self.next_player if self.players == 2 else "an opponent"

    @property
    def points(self) -> int | None:
        """The player's card points, if those are known."""
        each = {game.seats[game.match.turn].holding.points for game, _ in self.examples}
        return each.pop() if len(each) == 1 else None

    def runner_up(self, ranking: Ranking) -> int:
        """The best option that differs from the very best in more than the pile for a discard."""
        key = self.names[ranking.best.option].key
        return next(v.option for v in ranking.options if self.names[v.option].key != key)

    def kind_gained(self, option: int) -> int | None:
        """None if the option names no card, and NO_KIND for a card that is not known."""
        cards = {card_gained(game, its[option]) for game, its in self.examples}
        kinds = {KIND_OF[card] for card in cards}
        return None if cards == {NO_CARD} else kinds.pop() if len(kinds) == 1 else NO_KIND


def briefly(label: str) -> str:
    """An option's label, without what becomes of other cards."""
    return label.partition(",")[0].partition(" and discard")[0]


def _unnamed(players: int) -> str:
    return "the opponent" if players == 2 else "the next player"
