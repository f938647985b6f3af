"""`redhanded print`, as it is typed."""

import re

import pytest
from typer.testing import CliRunner

from redhanded.cli import app
from redhanded.cli.print import PrintError
from vision.decks.guide import SHEETS


def printed(*arguments):
    return CliRunner().invoke(app, ["print", *map(str, arguments)], catch_exceptions=False)


def test_the_deck_goes_on_a4_into_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "redhanded-deck.pdf" in printed().stdout
    assert b"/MediaBox [ 0 0 595.2756 841.8898 ]" in (tmp_path / "redhanded-deck.pdf").read_bytes()


def test_the_guide_has_a_letter_page_for_each_photo(tmp_path):
    path = tmp_path / "ghid nou" / "Cărți.PDF"
    assert printed("--guide", "--paper", "Letter", "--out", path).exit_code == 0
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == len(SHEETS)
    assert b"/MediaBox [ 0 0 612 792 ]" in path.read_bytes()


def test_an_oblong_is_the_default_rectangle_and_an_octagon_is_square(tmp_path):
    def guide(*flags):
        printed("--guide", "--out", tmp_path / "guide.pdf", *flags)
        return (tmp_path / "guide.pdf").read_bytes()

    assert guide("--shape", "oblong") == guide()
    assert set(re.findall(rb"/(?:Width|Height) (\d+)", guide("--shape", "Octagon"))) == {b"400"}


@pytest.mark.parametrize("out", ["notes.txt", "notes.txt/deck.pdf"])
def test_a_file_that_is_no_pdf_is_left_alone(tmp_path, out):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(PrintError, match=r"Cannot write .*notes\.txt"):
        printed("--guide", "--out", tmp_path / out)
    assert (tmp_path / "notes.txt").read_text() == "mine"
