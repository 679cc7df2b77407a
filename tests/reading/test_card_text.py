import contextlib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seasim.reading.card_text import check_deck, parse_arguments, parse_cards, parse_events
from seasim.reading.card_words import COLOUR_WORDS, KIND_WORDS
from simulator.errors import SeasimError
from simulator.events import Event
from tests.twin import cards


def labels(faces):
    return " ".join(face.label for face in faces)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CRAB:Yellow", "crab:yellow"),
        ("a pair of crabs, paire de bateaux", "crab crab boat boat"),
        ("2 octopi, 1 octopuses", "octopus octopus octopus"),
        ("2x shell, fish x2, 2 x boat", "shell shell fish fish boat boat"),
        ("shell 2 octopus 1", "shell shell octopus"),
        ("mermaid 2 shells", "mermaid:white shell shell"),
        ("yellow crab black boat", "crab:yellow boat:black"),
        ("crab yellow boat black", "crab:yellow boat:black"),
        ("crab 2 yellow boats", "crab boat:yellow boat:yellow"),
        ("crab yellow 2 boats", "crab:yellow boat boat"),
        ("3 octopus yellow crab", "octopus octopus octopus crab:yellow"),
        ("dark blue ship and navy fish", "boat:dark-blue fish:dark-blue"),
        ("teal crab; turquoise crab", "crab:light-blue crab:light-blue"),
        ("gray shell, peach penguin, siren", "shell:grey penguin:light-orange mermaid:white"),
        ("blue octopus", "octopus:light-blue"),
        ("shoal of fish, penguin colony, cast of crabs", "shoal:grey colony:green basket:green"),
        ("basket of crabs", "basket:green"),
        ("2 penguin colony", "penguin penguin colony:green"),
        ("Étoile de mer bleu foncé et MEDUSE rose", "starfish:dark-blue jellyfish:pink"),
        ("deux bateaux noirs, sire\u0300ne", "boat:black boat:black mermaid:white"),
        ("banc de poissons, colonie de manchots", "shoal:grey colony:green"),
        ("manchot orange clair, marin orange", "penguin:light-orange sailor:orange"),
        (" ,\n", ""),
    ],
)
def test_cards_are_read_as_players_type_them(text, expected):
    assert labels(parse_cards(text)) == expected


def test_a_colour_stays_with_the_card_of_its_own_argument():
    assert labels(parse_arguments(["crab", "yellow boat"])) == "crab boat:yellow"
    assert labels(parse_arguments(["shell 2", "fish"])) == "shell shell fish"
    assert labels(parse_arguments(["2", "dark", "blue", "fish"])) == "fish:dark-blue fish:dark-blue"


def test_items_of_a_list_are_separate_cards():
    assert labels(parse_cards(["penguin", "colony"])) == "penguin colony:green"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("pink crab", "dark-blue, light-blue, black, yellow, green or grey"),
        ("3 sailors", "only 2 sailors, not 3"),
        (["sailor", "sailor:pink", "marin"], "only 2 sailors, not 3"),
        ("2 grey crabs", "only 1 grey crab, not 2"),
        ("999999999 shells", "only 6 shells"),
        ("blue crab", "dark-blue or light-blue"),
        ("crab yellow boat", "put commas"),
        ("penguin penguin colony", "put commas"),
        ("octupus", "did you mean 'octopus'"),
        ("-2 shells", "unknown"),
        ("1.5 shells", "unknown"),
        ("yellow", "belongs to no card"),
        ([["crab"]], "named in text"),
        (None, "named in text"),
        pytest.param("crab " * 100_000, "longer than", id="oversized"),
        (iter(str, None), "longer than"),
    ],
)
def test_impossible_and_ambiguous_cards_are_refused(given, message):
    with pytest.raises(SeasimError, match=message):
        parse_cards(given)


def test_extra_salt_cards_need_the_expansion():
    with pytest.raises(SeasimError, match="Extra Salt"):
        check_deck(parse_cards("lobster"), salt=False)


def test_events_are_read_in_any_spelling():
    assert parse_events([event.label for event in Event]) == list(Event)
    assert parse_events("The Dolphins, shell_dance, DOLPHINS") == [
        Event.DOLPHINS,
        Event.SHELL_DANCE,
    ]
    with pytest.raises(SeasimError, match="did you mean 'kraken'"):
        parse_events("craken")


@given(st.permutations(cards.Deck().cards), st.data())
def test_any_spelling_of_any_cards_is_read_back(shuffled, data):
    kinds = {kind.label: words for kind, words in KIND_WORDS.items()}
    colours = {meant[0].label: words for meant, words in COLOUR_WORDS.items() if len(meant) == 1}
    forms = st.sampled_from(["{n} {c} {k}", "{k}:{c} x{n}", "{n}x {k} {c}", "{c} {k} x {n}"])
    hand, texts = Counter(shuffled[:6]), []
    for card, number in hand.items():
        kind = data.draw(st.sampled_from(kinds[cards.kind(card)].split(", ")))
        colour = data.draw(st.sampled_from(colours[cards.colour(card)].split(", ")))
        texts.append(data.draw(forms).format(n=number, c=colour.upper(), k=kind.title()))
    assert Counter(face.label for face in parse_cards(", ".join(texts))) == hand


WORDS = st.sampled_from(
    ["crab", "penguin", "colony", "blue", "dark", "x", "2", "of", ":", "²", "٣"]
)


@given(st.text() | st.lists(WORDS).map(" ".join) | st.recursive(st.none() | WORDS, st.lists))
def test_any_input_gives_cards_that_exist_or_a_clear_error(given):
    with contextlib.suppress(SeasimError):
        check_deck(parse_cards(given))
