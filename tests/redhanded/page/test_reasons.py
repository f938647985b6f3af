"""The picture of a reason never disagrees with the verdict."""

from itertools import combinations

from redhanded.page.views import findings_view
from rules import FACE_NAMED, FACES, LIGHTS_OUT, judge, nearest_miss


def lines(*names):
    table = [FACE_NAMED[name] for name in names]
    judgement = judge(table)
    return findings_view(judgement.proof or nearest_miss(table), table, judgement.verdict)


def test_every_table_has_a_reason_and_it_is_all_ticks_only_for_a_good_grab():
    for cards in combinations(FACES, 3):
        for table in (cards, (*cards, LIGHTS_OUT)):
            found = lines(*(card.name for card in table))
            assert found
            assert all(line["fits"] for line in found) == judge(table).verdict.good


def test_it_says_what_matches_and_what_is_missing():
    near_miss = lines("diamond-red-1", "thief-red-2", "fingerprints-green-3")
    assert [(line["about"], line["finding"]) for line in near_miss] == [("colour", "mixed"), ("count", "different")]
    assert lines("police-red", "thief-blue-1", "lights-out")[0]["finding"] == "dark"
    assert lines("diamond-red-1", "thief-red-2")[0]["values"] == ("fingerprints",)
