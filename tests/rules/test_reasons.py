import pytest
from hypothesis import given
from hypothesis import strategies as st

from redhanded.locales import describe, explain
from rules import FACE_NAMED, FACES, judge, parse_cards


@pytest.mark.parametrize(
    ("table", "english", "romanian"),
    [
        (
            "diamond-red-1 thief-red-2 fingerprints-red-3",
            "Theft! One red diamond, two red thieves and three red fingerprints: the colours are all the same, "
            "and the counts are all different.",
            "Furt! Un diamant roșu, doi hoți roșii și trei amprente roșii: culorile sunt toate la fel, "
            "iar numerele sunt toate diferite.",
        ),
        (
            "police-green thief-blue-2 lights-out",
            "Arrest! The green police caught two blue thieves: the lights are out, so colours do not matter.",
            "Arestare! Polițistul verde a prins doi hoți albaștri: lumina este stinsă, deci culorile nu contează.",
        ),
        (
            "diamond-red-1 thief-red-2 fingerprints-green-3 fingerprints-blue-1",
            "two are red and one is green.",
            "două cărți sunt roșii și una este verde.",
        ),
        (
            "diamond-red-1 thief-red-1 fingerprints-green-3 lights-out",
            "but two cards show 1 and one shows 3.",
            "dar două cărți arată 1 și una arată 3.",
        ),
        ("police-red thief-blue-1", "cannot catch one blue thief", "nu poate prinde un hoț albastru"),
        ("diamond-red-1 thief-red-1", "there are no fingerprints.", "nu este nicio amprentă."),
        ("lights-out", "there is no diamond, no thief and no fingerprints.", "niciun diamant, niciun hoț și nicio"),
        ("", "No card is face up.", "Nicio carte"),
    ],
)
def test_reasons(table, english, romanian):
    assert english in explain(parse_cards(table))
    assert romanian in explain(parse_cards(table), "ro")


def test_a_deck_names_its_own_colours():
    table = parse_cards("diamond-red-1 thief-red-2 fingerprints-blue-3")
    assert "two are red and one is {purple}" in explain(table, colour_names={"blue": "{purple}"})
    assert "sunt roșii și una este mov" in explain(table, "ro", {"blue": "mov"})


def test_a_failed_claim_is_explained_by_what_was_shown():
    table = parse_cards("diamond-red-1 thief-red-2 fingerprints-red-3 fingerprints-green-3")
    assert "two are red and one is green" in explain(table, shown=table[:2] + table[3:])
    assert "not part of a theft" in explain(table, shown=table)
    assert "not shown" in explain(table, shown=())


@pytest.mark.parametrize("typed", ["yellow", "galben", "Galbena"])
def test_a_decks_own_colour_agrees_with_its_noun(typed):
    names = ("diamond-red-1", "fingerprints-red-1", "thief-red-2", "diamond-red-3")
    assert [describe(FACE_NAMED[name], "ro", {"red": typed}) for name in names] == [
        "un diamant galben",
        "o amprentă galbenă",
        "doi hoți galbeni",
        "trei diamante galbene",
    ]


@given(st.lists(st.sampled_from(FACES), max_size=8))
def test_every_reason_opens_with_its_verdict(table):
    verdict = judge(table).verdict
    assert explain(table).startswith(verdict.replace("-", " ").capitalize() + "!")
    assert explain(table, "ro").startswith({"theft": "Furt", "arrest": "Arestare", "false-alarm": "Alarmă"}[verdict])
