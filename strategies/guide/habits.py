"""A strong player with one habit changed, which is how `seasim guide` tests common advice."""

from simulator.cards import KIND_OF
from simulator.kinds import Kind, count
from simulator.measurements.situations import SETS, Zone, completes_duo, lead_of, zone_of
from simulator.moves import Call, Phase, Place, Play
from simulator.native import Code, copy, kernel, local, lowest_bit, members
from simulator.scoring import COLLECTIONS
from simulator.view import View, colour_of, knowledge_of
from strategies.expert.player import Expert
from strategies.guide import forgetting
from strategies.master.player import Master
from strategies.parameters import choice

NEEDED_POINTS = 2
SECURE_LEAD = 3
FOCUS_SETS = 2
_MULTIPLIERS = sum(
    1 << kind for kind in (Kind.LIGHTHOUSE, Kind.SHOAL, Kind.COLONY, Kind.CAPTAIN, Kind.BASKET)
)
_BOATS = 1 << Play.BOATS
_NO_DUO = 1 << Play.NOTHING | 1 << Play.SHIELD
_CALLS = 1 << Call.STOP | 1 << Call.LAST_CHANCE


class Habit(Code):
    EXPERT = 0  # left to the player's own judgement
    YES = 1
    NO = 2


def _habit(meaning: str, *habits: Habit) -> int:
    return choice("expert", meaning, {habit.label: habit for habit in (Habit.EXPERT, *habits)})


@kernel
def _only(options: int, wanted: int) -> int:
    """Those of `options` that are `wanted`, or all if none is."""
    return options & wanted if options & wanted else options


@kernel
def _or_never(habit: int, options: int, advised: int) -> int:
    """With YES an advised option, with NO any other."""
    if habit == Habit.EXPERT:
        return options
    return _only(options, advised if habit == Habit.YES else ~advised)


@kernel
def _or_coin(view: View, habit: int, options: int, advised: int) -> int:
    """With YES an advised option. With NO a coin decides, so both give up the same judgement."""
    if habit == Habit.NO and view.random() < 0.5:
        habit = Habit.YES
    return _or_never(habit, options, advised)


@kernel
def _cards_in_view(view: View) -> int:
    """The options that stand for a card."""
    return knowledge_of(view).legal & ~((knowledge_of(view).phase == Phase.TAKE) << Place.DECK)


@kernel
def _card_of(view: View, option: int) -> int:
    return view.top(option) if knowledge_of(view).phase == Phase.TAKE else option


@kernel
def _of_kinds(view: View, kinds: int) -> int:
    found = 0
    for option in members(_cards_in_view(view)):
        found |= (kinds >> KIND_OF[_card_of(view, option)] & 1) << option
    return found


@kernel
def _second_boats(view: View) -> int:
    """The boats that would make a pair, unless another card in view adds more points."""
    found, boat_gain, most = 0, 0, 0
    for option in members(_cards_in_view(view)):
        card = _card_of(view, option)
        most = max(most, view.gain(card))
        if KIND_OF[card] == Kind.BOAT and completes_duo(view, card):
            found, boat_gain = found | 1 << option, max(boat_gain, view.gain(card))
    return found if boat_gain == most else 0


@kernel
def _needed_cards(view: View) -> int:
    found = 0
    for card in view.options:
        found |= (view.known_gain(view.next_seat, card) >= NEEDED_POINTS) << card
    return 0 if view.last_chance and view.next_seat == view.caller else found


@kernel
def _commoner_colour(view: View) -> int:
    """Of two drawn cards, the one whose colour the player has more of."""
    first, second = view.drawn(0), view.drawn(1)
    more = view.colour_count(colour_of(first)) - view.colour_count(colour_of(second))
    return (more > 0) << first | (more < 0) << second


@kernel
def _sets_too_many(view: View) -> int:
    """A bit for each set that would be one more than the player means to focus on."""
    unstarted, started = 0, 0
    for kind in members(COLLECTIONS):
        held = count(knowledge_of(view).holding.kinds, kind) > 0
        unstarted, started = unstarted | (not held) << kind, started + held
    return unstarted if started >= FOCUS_SETS else 0


@kernel
def _scores_as_multiplier(view: View, card: int) -> bool:
    return _MULTIPLIERS >> KIND_OF[card] & 1 == 1 and view.known_gain(view.seat, card) > 0


@kernel
def _multiplier_options(view: View) -> int:
    """The piles, or the cards in a searched pile, with a multiplier that would score."""
    found = 0
    for option in view.options:
        if knowledge_of(view).phase == Phase.SEARCH:
            found |= _scores_as_multiplier(view, option) << option
        else:
            for card in view.pile(option):
                found |= _scores_as_multiplier(view, card) << option
    return found


class Habits(Expert):
    """The expert with habits changed, to test common advice. Unchanged, it is the expert."""

    watch_piles = _habit("no: forgets what opponents took and passed over", Habit.NO)
    deny = _habit(
        "yes: keeps a drawn card that the next player needs; no: discards blindly",
        Habit.YES,
        Habit.NO,
    )
    boats = _habit("yes: takes and lays a second boat; no: tosses a coin", Habit.YES, Habit.NO)
    one_colour = _habit(
        "of two equal cards, yes: keeps its commoner colour; no: tosses a coin", Habit.YES, Habit.NO
    )
    few_sets = _habit(
        "of two equal cards, yes: starts no third set; no: tosses a coin", Habit.YES, Habit.NO
    )
    read_duos = _habit("no: sees opponents' laid cards as unknown hand cards", Habit.NO)
    call_at_once = _habit("yes: never plays on when it may call", Habit.YES)
    last_chance = _habit("yes: never calls STOP; no: never LAST CHANCE", Habit.YES, Habit.NO)
    secure_match = _habit(
        "when STOP looks sure to win the match, yes: calls it; no: never does", Habit.YES, Habit.NO
    )
    lay_duos = _habit("yes: lays every duo at once", Habit.YES)
    dig = _habit("yes: crabs fetch any multiplier that scores; no: never one", Habit.YES, Habit.NO)
    remember = _habit("no: knows only the top card of each pile", Habit.NO)
    chase = choice(
        "expert",
        "a set whose every card it takes",
        {"expert": 0, **{kind.label: 1 << kind for kind in SETS}},
    )

    def among(self, real: View, options: int) -> int:
        """The player's own pick of `options`, on what these habits let it know."""
        if not options & options - 1:
            return lowest_bit(options)
        phase = knowledge_of(real).phase
        careless = self.deny == Habit.NO and (phase == Phase.KEEP or phase == Phase.DISCARD)
        forgetful = careless or self.watch_piles or self.read_duos or self.remember
        if options == knowledge_of(real).legal and not forgetful:
            return real.inherited()
        view = local(forgetting.Scratch).copy_of(real)
        knowledge_of(view).legal = options
        if self.watch_piles or careless:
            forgetting.forget_hands(view)
        if self.read_duos:
            forgetting.forget_laid_duos(view)
        if self.remember and phase != Phase.SEARCH:
            self.forget_piles(view)
        pick = view.inherited()
        copy(knowledge_of(real).me.coin, knowledge_of(view).me.coin)  # or its tosses would repeat
        return pick

    def forget_piles(self, view: View) -> None:
        forgetting.forget_buried_cards(view)

    def wanted_cards(self, view: View) -> int:
        """The options that the habits leave, wherever a card is chosen."""
        options = knowledge_of(view).legal
        if self.boats:
            options = _or_coin(view, self.boats, options, _second_boats(view))
        return _only(options, _of_kinds(view, self.chase)) if self.chase else options

    def take(self, view: View) -> int:
        return self.among(view, self.wanted_cards(view))

    def keep(self, view: View) -> int:
        options = self.wanted_cards(view)
        if self.deny == Habit.YES:
            options = _only(options, _needed_cards(view))
        if self.one_colour | self.few_sets and view.gain(view.drawn(0)) == view.gain(view.drawn(1)):
            options = _or_coin(view, self.one_colour, options, _commoner_colour(view))
            options = _or_coin(view, self.few_sets, options, ~_of_kinds(view, _sets_too_many(view)))
        return self.among(view, options)

    def discard(self, view: View) -> int:
        return self.among(view, knowledge_of(view).legal)

    def lay(self, view: View) -> int:
        options = _or_never(self.lay_duos, knowledge_of(view).legal, ~_NO_DUO)
        if self.boats == Habit.YES and view.can(Play.BOATS):
            options = _only(options, ~_NO_DUO & ~(_BOATS << Play.TRIO))
        return self.among(view, options)

    def call(self, view: View) -> int:
        options = knowledge_of(view).legal
        if zone_of(view) == Zone.FINISH and lead_of(view) >= SECURE_LEAD:
            options = _or_never(self.secure_match, options, 1 << Call.STOP)
        options = _or_never(self.call_at_once, options, _CALLS)
        if self.last_chance and options & _CALLS == _CALLS:
            options ^= 1 << (Call.STOP if self.last_chance == Habit.YES else Call.LAST_CHANCE)
        return self.among(view, options)

    def pile(self, view: View) -> int:
        if self.remember:
            return view.height(Place.RIGHT) > view.height(Place.LEFT)
        options = knowledge_of(view).legal
        if self.dig == Habit.YES:
            options = _only(options, _multiplier_options(view))
        return self.among(view, options)

    def search(self, view: View) -> int:
        options = self.wanted_cards(view)
        return self.among(view, _or_never(self.dig, options, _multiplier_options(view)))

    def victim(self, view: View) -> int:
        return self.among(view, knowledge_of(view).legal)

    def peek(self, view: View) -> int:
        return self.among(view, self.wanted_cards(view))


class MasterHabits(Master):
    """The master with habits changed, to test common advice. Unchanged, it is the master."""

    def forget_piles(self, view: View) -> None:
        """It would take a pile with no known cards for an empty one, and so scorn crabs."""
        forgetting.forget_buried_cards(view)
        forgetting.guess_buried_cards(view)


# A compiled strategy has one parent, so these cannot come from a mixin.
for _name, _member in vars(Habits).items():
    if not _name.startswith("__") and _name not in vars(MasterHabits):
        setattr(MasterHabits, _name, _member)
