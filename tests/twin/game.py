"""The rules a second time, on lists of card names. It plays at random and writes a record."""

import random

from tests.twin import cards
from tests.twin.cards import colour, kind

SIDES = ("left", "right")


class MermaidsWin(Exception):
    pass


class Match:
    """`asked` gets (decision, seat, options, everyone's points) for every real choice."""

    def __init__(self, rules, players, seed, events=(), patience=0.8, variant=None):
        self.rules, self.seats, self.random = rules, range(players), random.Random(seed)
        self.deck = cards.Deck("salt" in rules.expansions, variant)
        self.patience = patience  # the chance of playing on when a call is allowed
        self.totals, self.held = [0] * players, [[] for _ in self.seats]
        rest = [event for event in cards.EVENTS if event not in events]
        self.event_deck = [*events, *self.random.sample(rest, len(rest))]
        self.event = self.event_deck.pop(0) if "pepper" in rules.expansions else None
        self.event_discards, self.asked = [], []
        self.starter = self.random.choice(self.seats)
        self.record = {
            "format": 1,
            "players": players,
            "rules": rules.edition,
            "expansions": list(rules.expansions),
            "house_rules": {
                "target": rules.target,
                "call_points": rules.call_points,
                "white_is_colour": rules.white_is_colour,
                "tie_break": rules.tie_break,
                "variant": variant,
            },
            "first": self.starter,
            "rounds": [],
        }

    def play(self, rounds):
        """Up to this many rounds. Returns the record."""
        for number in range(rounds):
            if number and self.event:
                self.move_events()
            if winners := Round(self).play():
                return self.record | {"winners": winners}
        return self.record

    def choose(self, decision, seat, options, points, favourites=()):
        options = sorted(set(options))
        if len(options) > 1:
            self.asked.append((decision, seat, options, points))
        return self.random.choice([o for o in options if o in favourites] or options)

    def deserves(self, seat, event):
        extreme = max(self.totals) if event in cards.HANDICAPS else min(self.totals)
        return self.totals[seat] == extreme and self.totals.count(extreme) == 1

    def move_events(self):
        for seat in self.seats:
            for event in self.held[seat].copy():
                if not self.deserves(seat, event):
                    self.held[seat].remove(event)
                    self.event_discards.append(event)
        takers = [self.held[seat] for seat in self.seats if self.deserves(seat, self.event)]
        (takers[0] if takers else self.event_discards).append(self.event)
        if not self.event_deck:
            self.event_deck, self.event_discards = self.event_discards, []
            self.random.shuffle(self.event_deck)
        self.event = self.event_deck.pop(0)
        for seat in self.seats:
            if len(self.held[seat]) == 2:
                kept = self.choose("event", seat, self.held[seat], None)
                self.event_discards += [event for event in self.held[seat] if event != kept]
                self.held[seat] = [kept]


class Round:
    def __init__(self, match):
        self.match, self.rules, self.seats = match, match.rules, match.seats
        self.random, self.seat = match.random, match.starter
        self.deck = match.deck.cards.copy()
        self.random.shuffle(self.deck)
        self.piles = {side: [self.deck.pop()] for side in SIDES}
        self.hands = [[] for _ in self.seats]
        self.melds = []  # [owner, cards], in the order laid
        self.revealed, self.shielded = set(), set()
        self.caller = self.stinger = None
        self.entry = {"piles": [self.piles[side][0] for side in SIDES], "moves": []}
        if match.event:
            self.entry |= {"event": match.event, "held": [h[0] if h else None for h in match.held]}
        match.record["rounds"].append(self.entry)

    @property
    def hand(self):
        return self.hands[self.seat]

    def events(self, seat):
        return [self.match.event, *self.match.held[seat]]

    def under(self, event):
        return event in self.events(self.seat)

    def laid(self, seat):
        return [meld for owner, meld in self.melds if owner == seat]

    def points(self):
        white = self.rules.white_is_colour
        return [
            self.match.deck.points(self.hands[s], self.laid(s), self.events(s), white)
            for s in self.seats
        ]

    def bonus(self, seat):
        owned = self.hands[seat] + [card for meld in self.laid(seat) for card in meld]
        return cards.colour_bonus(owned, self.rules.white_is_colour)

    def choose(self, decision, options, favourites=()):
        return self.match.choose(decision, self.seat, options, self.points(), favourites)

    def note(self, *words):
        """Write a move down. If it brought someone the mermaids, they win at once."""
        self.entry["moves"].append(" ".join(map(str, [self.seat, *words])))
        for seat in self.seats:
            needed = 3 if "mermaid-dance" in self.events(seat) else 4
            if self.hands[seat].count("mermaid:white") >= needed:
                raise MermaidsWin(seat)

    def after(self, seat):
        return (seat + 1) % len(self.seats)

    def play(self):
        """Returns the winners of the match, if it is over."""
        try:
            while not (ending := self.go()):
                self.seat = self.after(self.seat)
        except MermaidsWin as win:
            self.entry["ending"] = "mermaids"
            return list(win.args)
        match, scored = self.match, self.scores(ending)
        match.totals = [total + more for total, more in zip(match.totals, scored, strict=True)]
        match.starter = self.after(self.seat if ending == "empty-deck" else self.caller)
        self.entry |= {"ending": ending, "card_points": self.points(), "totals": match.totals}
        if max(match.totals) < (self.rules.target or {2: 40, 3: 35, 4: 30}[len(self.seats)]):
            return None
        leaders = [seat for seat in self.seats if match.totals[seat] == max(match.totals)]
        if self.rules.tie_break == "last-player":
            latest_first = [int(move[0]) for move in reversed(self.entry["moves"])]
            latest_first += [(self.seat - back) % len(self.seats) for back in self.seats]
            return [min(leaders, key=latest_first.index)]
        return [seat for seat in leaders if scored[seat] == max(scored[s] for s in leaders)]

    def scores(self, ending):
        points, caller = self.points(), self.caller
        if ending == "empty-deck":
            return [0 for _ in self.seats]
        if ending == "stop":
            return points
        if points[caller] == max(points):
            return [self.bonus(s) + (points[s] if s == caller else 0) for s in self.seats]
        return [self.bonus(s) if s == caller else points[s] for s in self.seats]

    def go(self):
        """Returns how the round ends, if it does."""
        if self.stinger == self.seat:
            self.stinger = None
        if self.stinger is not None and self.seat not in self.shielded:
            self.take_unseen(1)
            call = "continue"
        else:
            self.take()
            self.lay()
            call = self.call()
        self.note("end" if call == "continue" else call)
        if call != "continue":
            self.caller = self.seat
        if call == "stop":
            return "stop"
        if self.caller is not None:
            self.revealed.add(self.seat)
        if not self.deck and (self.caller is None or self.rules.edition != "bga"):
            return "empty-deck"
        return "last-chance" if self.after(self.seat) == self.caller else None

    def call(self):
        needed = self.rules.call_points
        if self.under("treasure-chest"):
            needed = max(needed, 10)
        if self.caller is not None or self.points()[self.seat] < needed:
            return "continue"
        calls = ["continue", "last-chance"] + ([] if self.under("diodon") else ["stop"])
        patient = self.random.random() < self.match.patience
        return self.choose("call", calls, ["continue"] if patient else calls[1:])

    def filled(self):
        return [side for side in SIDES if self.piles[side]]

    def take(self):
        places = self.filled() + (["deck"] if self.deck else [])
        if not places:
            return
        place = self.choose("take", places, ["deck"] if self.random.random() < 0.5 else [])
        if place != "deck":
            self.take_top(place)
        elif len(self.deck) == 1:
            self.hand.append(self.deck.pop())
            self.note("draw", self.hand[-1])
            return
        else:
            self.draw()
        if self.under("angelfish") and len(self.filled()) == 2:
            left, right = (colour(self.piles[side][-1]) for side in SIDES)
            if left == right and (left != "white" or self.rules.white_is_colour):
                self.take_top(self.choose("angelfish", SIDES))

    def take_top(self, side):
        self.hand.append(self.piles[side].pop())
        self.note("take", side, self.hand[-1])

    def draw(self):
        drawn = [self.deck.pop(), self.deck.pop()]
        kept = self.choose("keep", drawn)
        drawn.remove(kept)
        self.hand.append(kept)
        side = self.choose("discard", [side for side in SIDES if not self.piles[side]] or SIDES)
        self.piles[side] += drawn
        self.note("draw", kept, *drawn, side)
        if self.under("dolphins") and kind(drawn[0]) in [*cards.SETS, "seahorse"]:
            self.take_unseen(1)

    def take_unseen(self, number):
        if taken := [self.deck.pop() for _ in range(min(number, len(self.deck)))]:
            self.hand.extend(taken)
            self.note("top", *taken)

    def lay(self):
        while True:
            ways = cards.ways_to_lay(self.hand, self.events(self.seat))
            shells = [[card] for card in self.hand if kind(card) == "shell"]
            if shells and self.under("coral-reef") and self.seat not in self.shielded:
                ways["shield"] = shells
            play = self.choose("lay", [*ways, "nothing"])
            if play == "nothing":
                return
            laid = self.random.choice(ways[play])
            for card in laid:
                self.hand.remove(card)
            self.note(["shield", "duo", "trio"][len(laid) - 1], *laid)
            if play == "shield":
                self.shielded.add(self.seat)
            else:
                self.melds.append([self.seat, laid])
            if len(laid) == 2:
                getattr(self, play.replace("-", "_"))()

    def boats(self):
        self.take()

    def fish(self):
        self.take_unseen(2 if self.under("sunfish") else 1)

    def crabs(self):
        sides = self.filled()
        if sides and not self.under("hermit-crab"):
            sides = [self.choose("pile", sides)]
        for side in sides:
            pile = self.piles[side]
            card = self.choose("search", pile)
            self.hand.append(pile.pop(max(at for at, other in enumerate(pile) if other == card)))
            self.note("search", side, card)

    def crab_lobster(self):
        if seen := self.deck[-5:]:
            kept = self.choose("peek", seen)
            seen.remove(kept)
            self.deck.remove(kept)
            self.random.shuffle(self.deck)
            self.hand.append(kept)
            self.note("peek", kept, *seen)

    def swimmer_jellyfish(self):
        self.stinger = self.seat

    def exposed(self):
        return [s for s in self.seats if s not in {self.seat, *self.revealed, *self.shielded}]

    def victim(self):
        victims = [f"seat-{seat}" for seat in self.exposed() if self.hands[seat]]
        return int(self.choose("victim", victims)[-1]) if victims else None

    def swimmer_shark(self):
        if (victim := self.victim()) is not None:
            card = self.random.choice(self.hands[victim])
            self.hands[victim].remove(card)
            self.hand.append(card)
            self.note("steal", victim, card)

    def swimmers(self):
        if (victim := self.victim()) is None:
            return
        theirs = self.hands[victim]
        taken = self.choose("swap", [*(theirs if self.hand else []), "nothing"])
        if taken == "nothing":
            self.note("swap", victim)
            return
        given = self.choose("give", self.hand)
        self.hand[self.hand.index(given)], theirs[theirs.index(taken)] = taken, given
        self.note("swap", victim, given, taken)

    def sharks(self):
        duos = {
            f"duo-{number}": meld
            for number, meld in enumerate(self.melds)
            if meld[0] in self.exposed() and len(meld[1]) == 2
        }
        if duos:
            # A record cannot say which of two identical duos was taken, so it is the first.
            owner, laid = duos[self.choose("rob", duos)]
            meld = next(m for m in duos.values() if m[0] == owner and sorted(m[1]) == sorted(laid))
            meld[0] = self.seat
            self.note("rob", owner, *laid)
