"""The best and worst colours that cards of unknown colour can have.

Points depend on colour only through the sum of the few largest colour groups. So the worst case
is the most even spread, and the best bunches cards in some few colours.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from seasim.reading.card_text import Face
from simulator.cards import COLOUR_OF, FULL_DECK, KIND_OF
from simulator.kinds import Colour


def _spare_cards(faces: Iterable[Face]) -> Counter[int]:
    return Counter(FULL_DECK) - Counter(face.card for face in faces if face.card is not None)


def bunched(
    faces: Sequence[Face], groups: int, white_counts: bool, elsewhere: Iterable[Face] = ()
) -> list[int]:
    """A card for each face, so that the `groups` largest colour groups are as large as can be."""
    known = [face.card for face in faces if face.card is not None]
    wanted = Counter(face.kind for face in faces if face.card is None)
    spare = sorted(_spare_cards([*faces, *elsewhere]).elements())
    spare_of = {kind: [card for card in spare if KIND_OF[card] == kind] for kind in wanted}

    def size(colours: tuple[Colour, ...]) -> int:
        return sum(COLOUR_OF[card] in colours for card in known) + sum(
            min(number, sum(COLOUR_OF[card] in colours for card in spare_of[kind]))
            for kind, number in wanted.items()
        )

    counted = [colour for colour in Colour if white_counts or colour != Colour.WHITE]
    best = max(combinations(counted, groups), key=size)
    for cards in spare_of.values():
        cards.sort(key=lambda card: COLOUR_OF[card] in best)
    return [spare_of[face.kind].pop() if face.card is None else face.card for face in faces]


def spread(faces: Sequence[Face], elsewhere: Iterable[Face] = ()) -> list[int]:
    """A card for each face, with the colours as evenly spread as the deck allows."""
    spare = _spare_cards([*faces, *elsewhere])
    sizes = Counter(int(face.colour) for face in faces if face.colour is not None)
    chosen: dict[int, int] = {}
    for place, face in enumerate(faces):
        if face.card is None:
            routes = _routes(place, face.kind, chosen, spare)
            colour = min(routes, key=sizes.__getitem__)
            sizes[colour] += 1
            for moved, card in routes[colour]:
                spare[card] -= 1
                if moved in chosen:
                    spare[chosen[moved]] += 1
                chosen[moved] = card
    return [chosen[place] if face.card is None else face.card for place, face in enumerate(faces)]


def _routes(
    place: int, kind: int, chosen: dict[int, int], spare: Counter[int]
) -> dict[int, list[tuple[int, int]]]:
    """Each colour that one more card can enlarge, if need be by making earlier ones change.

    These are the augmenting paths of a semi-matching: always taking the one to the smallest
    group keeps the spread as even as possible.
    """
    routes: dict[int, list[tuple[int, int]]] = {}
    queue: list[tuple[int, int, list[tuple[int, int]]]] = [(place, kind, [])]
    for mover, its_kind, route in queue:
        for card in +spare:
            colour = COLOUR_OF[card]
            if KIND_OF[card] == its_kind and colour not in routes:
                routes[colour] = [*route, (mover, card)]
                rivals = [other for other, held in chosen.items() if COLOUR_OF[held] == colour]
                queue += [(other, KIND_OF[chosen[other]], routes[colour]) for other in rivals]
    return routes
