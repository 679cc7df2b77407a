"""The packets of a saved replay, which name every card."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from seasim.importing.log import GameLog
from seasim.importing.replays import SavedReplay
from seasim.records.draft import Draft
from seasim.records.notation import Move
from simulator.cards import BASE_DECK, CARD_NAMED
from simulator.errors import SeasimError, quoted
from simulator.kinds import Colour
from simulator.observations import Verb
from simulator.rules import EXPANSIONS, MAX_PLAYERS, MIN_PLAYERS, Rules

# The edition's numbers. A card has a category and a family.
_FAMILIES = {
    1: "mermaid",
    2: "- crab boat fish swimmer shark jellyfish lobster",
    3: "- shell octopus penguin sailor",
    4: "- lighthouse shoal colony captain basket",
    5: "- starfish seahorse",
}
_COLOURS = [Colour.WHITE, *list(Colour)[:-1]]
_EVENTS = (
    "- hermit-crab sunfish water-rodeo shell-dance kraken tornado mermaid-dance treasure-chest "
    "diodon angelfish dolphins coral-reef"
)
_TAKE_STATE, _PICK_STATE, _SWAP_STATE, _END_STATE = 20, 30, 61, 75
_MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
_LEAVING = (
    "skipTurnOfPlayer",
    "gameResultNeutralized",
    "gameQuitNoNeutralization",
    "gameQuitWithNoPenalty",
)

Entry = Mapping[str, Any]


def _entries(packets: list[dict[str, Any]]) -> Iterator[tuple[Entry, Entry]]:
    """Each notification with its packet. A packet that was sent twice counts once."""
    seen = set()
    for packet in packets:
        sent = str(packet.get("channel")), str(packet.get("packet_id", id(packet)))
        if sent not in seen:
            seen.add(sent)
            yield from ((entry, packet) for entry in packet["data"] if isinstance(entry, dict))


def _is_private(packet: Entry) -> bool:
    return str(packet.get("channel")).startswith("/player")


def _args(entry: Entry) -> Entry:
    args = entry.get("args")
    return args if isinstance(args, dict) else {}


class Archive(GameLog):
    """Public entries give the moves. Cards that they mask are named, by id, in private ones.

    Attributes:
        started: when it began, in ISO 8601, if it says.
    """

    def __init__(self, replay: SavedReplay) -> None:
        entries = list(_entries(replay.packets))
        types = [entry.get("type") for entry, _ in entries]
        if "cardInDiscardFromDeck" not in types:
            raise SeasimError("it is not a game of Sea Salt & Paper, or stops before the deal")
        deal = _args(entries[types.index("cardInDiscardFromDeck")][0])
        salt = str(deal.get("remainingCardsInDeck")) not in ("None", str(len(BASE_DECK) - 1))
        pepper = any("EventCard" in str(kind) for kind in types)
        used = {"salt": salt, "pepper": pepper} | replay.stated
        self._seats, names = _seating(entries, replay.players)
        rules = Rules([name for name in EXPANSIONS if used[name]], "bga")
        super().__init__(Draft(rules, names), stated=replay.stated)
        self.started = _time_of(entries[0][1])
        self._faces: dict[str, Entry] = {}
        self._piles: list[int] = []
        self._event: str | None = None
        self._held: list[list[str]] = [[] for _ in names]
        self._offered, self._kept, self._called = 0, 0, False
        for entry, _ in reversed(entries):
            self._learn_faces(entry)  # in case a card is named only after its move
        for entry, packet in entries:
            self._learn_faces(entry)
            if not _is_private(packet):
                self._source = _source(entry, packet)
                self.last = self._source if entry.get("log") else self.last
                try:
                    self._read(entry.get("type"), _args(entry))
                except _MALFORMED:
                    self.unreadable = f"{self._source}: a card or a player is not as expected"
                    break

    def _learn_faces(self, entry: Entry) -> None:
        for value in _args(entry).values():
            for card in value if isinstance(value, list) else [value]:
                if isinstance(card, dict) and card.get("category") is not None:
                    self._faces[str(card.get("id"))] = card

    def _card(self, card: Entry) -> int:
        face = self._faces[str(card["id"])]
        kind = _FAMILIES[int(face["category"])].split()[int(face.get("family") or 0)]
        return CARD_NAMED[f"{kind}:{_COLOURS[int(face['color'])].label}"]

    def _seat(self, player: object) -> int:
        return self._seats.index(str(player))

    def _subject(self, args: Entry) -> int:
        """Of one of the site's own notifications."""
        if "player_id" in args:
            return self._seat(args["player_id"])
        return self.draft.names.index(args["player_name"])

    def _add(self, args: Entry, verb: Verb, place: int = 0, *cards: int) -> None:
        self.draft.add(Move(self._seat(args["playerId"]), verb, place, cards), self._source)

    def _read(self, kind: object, args: Entry) -> None:
        draft = self.draft
        match kind:
            case "cardInDiscardFromDeck":
                self._turn_up(self._card(args["card"]))
            case "gameStateChange":
                self._change_state(int(args.get("id") or 0), args)
            case "cardInHandFromDiscard" | "cardInHandFromDiscardCrab":
                verb = Verb.TAKE if kind == "cardInHandFromDiscard" else Verb.SEARCH
                self._add(args, verb, _side(args), self._card(args["card"]))
            case "cardInHandFromPick":
                self._kept = self._card(args["card"])
                if self._offered == 1:
                    self._add(args, Verb.PEEK if self._peeking else Verb.DRAW, 0, self._kept)
            case "cardInDiscardFromPick":
                self._add(args, Verb.DRAW, _side(args), self._kept, self._card(args["card"]))
            case "cardsInDeckFromPick" if self._offered > 1:
                self._add(args, Verb.PEEK, 0, self._kept, *map(self._card, args["cards"]))
            case "cardInHandFromDeck":
                card = self._card(args["card"])
                second = draft.mover is not None and draft.moves[-1].verb == Verb.TOP  # sunfish
                self._add(args, Verb.TOP, 0, *(draft.retract().cards if second else ()), card)
            case "playCards":
                cards = list(map(self._card, args["cards"]))
                if set(cards) != {CARD_NAMED["mermaid:white"]}:
                    self._add(args, {2: Verb.DUO, 3: Verb.TRIO}[len(cards)], 0, *cards)
            case "placeShellFaceDown":
                self._add(args, Verb.SHIELD, 0, self._card(args["card"]))
            case "stealCard":
                self._add(
                    args, Verb.STEAL, self._seat(args["opponentId"]), self._card(args["card"])
                )
            case "swapCard":
                cards = [self._card(args["card"]), self._card(args["card2"])]
                self._add(args, Verb.SWAP, draft.retract().place, *cards)
            case "stealPlayedPair":
                one, other = map(self._card, args["cards"])
                self._add(args, Verb.ROB, draft.names.index(args["player_name2"]), one, other)
            case "announceEndRound":
                stops = "STOP" in str(args["announcement"]).upper()
                self._add(args, Verb.STOP if stops else Verb.LAST_CHANCE)
                self._called = True
            case "revealHand":
                draft.state("card_points", self._seat(args["playerId"]), int(args["points"]))
            case "score" if "incScore" in args:
                draft.state("totals", self._seat(args["playerId"]), int(args["newScore"]))
            case "playerConcedeGame":
                draft.conceded = self._subject(args)
            case "zombieBack":
                self.come_back(self._subject(args))
            case _ if kind in _LEAVING:
                self.leave(self._subject(args))
            case "newTableEventCard" | "takeEventCard" | "discardEventCard":
                self._move_event(kind, args, _EVENTS.split()[int(args["card"]["type"])])

    @property
    def _peeking(self) -> bool:
        last = self.draft.moves[-1:]
        return any(m.verb == Verb.DUO and CARD_NAMED["lobster:black"] in m.cards for m in last)

    def _turn_up(self, card: int) -> None:
        self._piles.append(card)
        if len(self._piles) == 2:
            held = [events[0] if events else None for events in self._held]
            events = {"event": self._event, "held": held} if self.draft.rules.pepper else {}
            self.draft.deal(self._piles, **events)
            self._piles, self._called = [], False

    def _change_state(self, state: int, args: Entry) -> None:
        mover = {"playerId": args.get("active_player")}
        if state == _PICK_STATE:
            self._offered = len(args["args"]["cards"])
        elif state == _SWAP_STATE:  # a look, unless a swap follows
            self._add(mover, Verb.SWAP, self._seat(args["args"]["opponentId"]))
        elif state == _END_STATE:
            if not self._called:
                self._add(mover, Verb.END)
            self._called = False

    def _move_event(self, kind: object, args: Entry, event: str) -> None:
        if kind == "newTableEventCard":
            self._event = event
            return
        if self.draft.rounds and self.draft.round["event"] is None:
            self.draft.round["event"] = event  # the first is named only as it leaves the table
        if kind == "takeEventCard":
            self._held[self._seat(args["playerId"])].append(event)
        for events in self._held if kind == "discardEventCard" else ():
            events[:] = [other for other in events if other != event]


def _time_of(packet: Entry) -> str | None:
    try:
        return datetime.fromtimestamp(int(packet["time"]), UTC).isoformat()
    except (*_MALFORMED, OSError):
        return None


def _side(args: Entry) -> int:
    return {1: 0, 2: 1}[int(args["discardId"])]


def _seating(
    entries: list[tuple[Entry, Entry]], players: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """The players' ids and names, from the starter on. Any who never had a go come last."""
    names, order = dict(players), []
    for entry, packet in entries:
        args = _args(entry)
        player = args.get("playerId", args.get("player_id"))
        if player is not None and isinstance(args.get("player_name"), str):
            names.setdefault(str(player), args["player_name"])
        if _is_private(packet):
            continue
        if entry.get("type") == "gameStateChange" and str(args.get("id")) == str(_TAKE_STATE):
            order.append(str(args.get("active_player")))
        elif str(entry.get("type")).startswith("cardInHandFrom"):  # a stung go has no such state
            order.append(str(player))
    seats = [player for player in dict.fromkeys([*order, *names]) if player in names]
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise SeasimError(f"it names {len(seats)} of its players; save the whole replay page")
    return seats, [names[player] for player in seats]


def _source(entry: Entry, packet: Entry) -> str:
    args = _args(entry)
    said = re.sub(
        r"\$\{(\w+)\}", lambda key: str(args.get(key[1], "")), str(entry.get("log") or "")
    )
    return f"the log's move {quoted(packet.get('move_id'))}, {quoted(said or entry.get('type'))}"
