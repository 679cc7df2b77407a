"""Tells a seat's record as seasim does, or as notes in wordings chosen at random."""

import random
import re

from seasim.records.narration import Narrator
from seasim.records.notation import NAME_OF, SIDES, read_move
from simulator.observations import Verb

NAMES = ["Ann", "Bob", "Zoé", "Mary Jane", "Drew", "Rose", "Rob", "Sam 2", "O'Neil", "李", "A"]


def narrate(record, seat=None):
    """The lines of `seasim replay --game`."""
    narrator = Narrator(record, seat=seat)
    narrator.run()
    return narrator.lines


def tell(record, seed):
    return "\n".join(Teller(record, seed).lines()) + "\n"


class Teller:
    def __init__(self, record, seed):
        self.record, self.chance = record, random.Random(seed)
        self.names = self.chance.sample(NAMES, record["players"])

    def any(self, text):
        """One choice of each `{a|b}`."""
        while (chosen := re.sub(r"\{([^{}]*)\}", self._choose, text)) != text:
            text = chosen
        return " ".join(text.split()).replace(" ,", ",")

    def _choose(self, found):
        return self.chance.choice(found[1].split("|"))

    def lines(self):
        record, names = self.record, self.names
        yield self.any("{Friday at the club|First game of the night|# a comment|10 April 2026|}")
        yield f"Players: {', '.join(names)}"
        headings = {
            "Me": names[record["viewer"]],
            "{Target|target|Playing to}": f"{record['house_rules']['target']}{{| points}}",
            "Expansions": " {and|,|+} ".join(record["expansions"]) or "none",
            "{First|First player}": names[record["first"]],
            "Rules": record["rules"],
        }
        for key in self.chance.sample(list(headings), len(headings)):
            yield self.any(f"{key}{{:| -| =|}} {headings[key]}")
        for number, entry in enumerate(record["rounds"], 1):
            yield self.any(f"{{|Round {number}|ROUND {number}:|--- round {number} ---}}")
            yield from self.round(entry)
        if record["rounds"][-1]["ending"] == "mermaids":
            yield self.any(f"{names[record['winners'][0]]} {{wins|won with mermaids}}")

    def round(self, entry):
        left, right = map(self.card, entry["piles"])
        start = [
            f"Piles: {{{left}, {right}|{right} on the right, {left} on the left"
            f"|{left}, {right} {{on the |}}right|right: {right}, {left}|left {left} right {right}}}"
        ]
        if "event" in entry:
            held = zip(self.names, entry["held"], strict=True)
            start += [
                f"Event: {entry['event']}",
                *(f"{n} holds {{the |}}{e}" for n, e in held if e),
            ]
        yield from map(self.any, self.chance.sample(start, len(start)))
        go = []
        for move in map(read_move, entry["moves"]):
            go.append(move)
            if move.verb >= Verb.END:
                yield from self.go(go)
                go = []
        yield from self.go(go) if go else ()
        for key, words in (("card_points", "{Points|Card points}"), ("totals", "{Totals|Total}")):
            if key in entry:
                named = [
                    f"{name}{{|:}} {n}" for name, n in zip(self.names, entry[key], strict=True)
                ]
                self.chance.shuffle(named)
                plain = self.any("{,|/|-}").join(map(str, entry[key]))
                yield self.any(f"{words}{{:|}} {{{', '.join(named)}|{plain}}}")

    def go(self, moves):
        seat = moves[0].seat
        mine = seat == self.record["viewer"]
        name = f"{{{self.names[seat]}|{self.names[seat].upper()}:{'|I' * mine}}}"
        told = [self.move(move) for move in moves]
        if moves[-1].verb == Verb.END and moves[1:] and self.chance.random() < 0.8:
            told.pop()
        line = f"{{|||- }}{name} {told[0]}"
        for words in told[1:]:
            if self.chance.random() < 0.2:
                yield self.any(line + "{|.}")
                line = f"{name} {words}"
            else:
                line += f"{{,| and|, then|;|.}} {words}"
        yield self.any(line + "{|.| # a remark}")

    def card(self, name):
        kind, _, colour = name.partition(":")
        if name == "?":
            return "{a card|an unknown card|?}"
        colour = colour.replace("-", self.any("{-|_}").replace("_", " "))
        return f"{{|the |a }}{{{colour} {kind}|{name}}}" if colour else f"{{|the |a }}{kind}"

    def move(self, move):
        names = [NAME_OF[card] for card in move.cards]
        cards = [self.card(name) for name in names]
        one, both = "".join(cards[:1]), "{,| and} ".join(cards)
        side, victim = SIDES[move.place % 2], self.names[move.place % len(self.names)]
        pile = f"{{the {side}|the {side} pile|the {side}-hand discard pile|pile {move.place + 1}}}"
        takes = "{takes|took|picks up|gets}"
        if move.verb == Verb.DRAW and len(cards) == 2:
            return self.draw(names, f"{{{side}|{{on|onto|to}} {pile}}}", pile)
        return {
            Verb.TAKE: f"{takes} {{{one} {side}|{one} from {pile}|from {pile} {one}}}",
            Verb.DRAW: f"{{draws {one}|{takes} {one} from the deck}}",
            Verb.DUO: f"{{lays|played|lays down|lays a duo:}} {both}",
            Verb.TRIO: f"{{lays|plays a trio of}} {both}",
            Verb.SHIELD: "shields" if names == ["?"] else f"lays {one} {{|face down|as a shield}}",
            Verb.TOP: f"{{gets|draws|takes}} {both} {{|from the deck}}",
            Verb.SEARCH: f"{{{takes} {one} from {pile}|searches {pile} for {one}"
            f"|{{searches|looks through}} {pile}{{,| and}} {takes} {one}}}",
            Verb.PEEK: "{peeks|looks at the deck}"
            if "?" in names
            else f"{{peeks {both}|looks at {', '.join(cards[1:] + cards[:1])}, keeps {one}}}",
            Verb.STEAL: f"{{steals|stole}} {{{one} from {victim}|from {victim} {one}}}",
            Verb.SWAP: f"swaps {' for '.join(cards) or 'nothing'} with {victim}",
            Verb.ROB: f"{{robs|steals}} {both} from {victim}",
            Verb.END: "{ends|passes|ends the turn}",
            Verb.STOP: "{STOP|calls STOP|says stop!|stops}",
            Verb.LAST_CHANCE: "{LAST CHANCE|calls last chance|announced LAST-CHANCE}",
        }[move.verb]

    def draw(self, names, onto, pile):
        kept, other = map(self.card, names)
        discard = f"{{{{discards|put|drops}} {{{other} {onto}|on {pile} {other}}}}}"
        if names[0] == "?":
            return f"{{{{draws|drew two|draws 2 cards}}{{,| and|, keeps one,}}|}} {discard}"
        drawn = f"{{draws|drew}} {{{kept} and {other}|{other}, {kept}}}"
        keep = f"{{keeps|kept}} {kept}"
        return (
            f"{{{drawn}, {keep}, {discard}|{drawn}, {discard} and {keep}|{drawn}, {discard}"
            f"|{drawn}, {keep}, discards {{|the other}} {onto}|{keep}, {discard}|{discard}, {keep}"
            f"|{drawn}, {keep}, left {other} on {pile}|draws two, {keep}, {other} {onto}}}"
        )
