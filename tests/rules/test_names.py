import pytest
from hypothesis import given
from hypothesis import strategies as st

from redhanded.locales import describe
from rules import FACES, UnknownCardError, parse_card, parse_cards


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("THIEF-Red-2", "thief-red-2"),
        ("thieves_red_2", "thief-red-2"),
        (" 2 red thieves ", "thief-red-2"),
        ("Diamonds Blue Three", "diamond-blue-3"),
        ("fingerprint–green–1", "fingerprints-green-1"),
        ("finger prints green1", "fingerprints-green-1"),
        ("red police", "police-red"),
        ("Lights Out", "lights-out"),
        ("light_out", "lights-out"),
        ("\ufefflights-out\r", "lights-out"),
        ("hoț-roșu-2", "thief-red-2"),
        ("Lumina stinsă", "lights-out"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert parse_card(typed).name == name
    assert parse_cards(typed) == (parse_card(name),)


@pytest.mark.parametrize("language", ["en", "ro"])
def test_a_card_can_be_typed_as_the_referee_says_it(language):
    assert [parse_card(describe(card, language)) for card in FACES] == list(FACES)


@given(
    st.lists(st.sampled_from(FACES), max_size=12), st.sampled_from([" ", ",", ", ", ";", " and ", "\r\n"]), st.data()
)
def test_a_list_reads_the_same_however_it_is_separated(cards, between, data):
    within = data.draw(st.sampled_from("-_ "))
    assert parse_cards(between.join(card.name.replace("-", within).title() for card in cards)) == tuple(cards)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("theif-red-2", "did you mean thief-red-2?"),
        ("police-red dimond gren 3", '"dimond gren 3"; did you mean diamond-green-3?'),
        ("police-red-1", "did you mean police-red?"),
        ("lihgts-out", "did you mean lights-out?"),
        ("thief-red police-red", '"thief-red"; did you mean thief-red-'),
        ("thief-red-4 police-red", '"thief-red-4"; did you mean thief-red-'),
        ("banana police-red", '"banana"; names look like'),
        ("x" * 5000, "the limit is 4000"),
    ],
)
def test_a_wrong_name_gets_advice(typed, advice):
    with pytest.raises(UnknownCardError) as refusal:
        parse_cards(typed)
    assert advice in str(refusal.value)


@given(st.text(max_size=60))
def test_any_text_is_cards_or_one_line_of_refusal(text):
    try:
        assert set(parse_cards(text)) <= set(FACES)
    except UnknownCardError as refusal:
        assert len(str(refusal).splitlines()) == 1
