"""Questions, corrections, endings and the history in real Chromium. The table is acted out, to keep these quick."""

import csv
import io

import numpy as np
from playwright.sync_api import expect

from redhanded.box import SIGNALS
from redhanded.game_log.file_format import LOG_NAME
from tests.support.browser import expect_piles, press
from tests.support.page import serving, serving_script
from tests.support.scripted_table import ARREST, NEAR_MISS, THEFT, Table


def watch(servers, viewers, table, until_t=None):
    served = servers.enter_context(serving_script(table))
    page = viewers.television(served.server.url)
    expect(page.locator(".player-tile").first).to_be_visible()
    served.film.play_to(table.t if until_t is None else until_t)
    return served, page


def test_who_was_first_takes_one_tap(servers, viewers):
    table = Table().turn(*THEFT).lift(None, arrivals=[(0, 0.0), (2, 0.01)]).sweep()
    _, page = watch(servers, viewers, table)
    expect(page.locator(".answers button")).to_have_text(["Ana", "Cristi"])
    press(page, "Cristi")
    expect(page.locator(".verdict .who")).to_have_text("Well spotted, Cristi!")
    expect_piles(page, 21, 20, 19)


def test_show_me_judges_the_cards_that_are_picked(servers, viewers):
    table = Table(show_me=True).turn(*ARREST).lift(1).wait(1)
    table.lay(0, "thief-red-1")
    served, page = watch(servers, viewers, table.sweep(), until_t=1.2)
    expect(page.locator(".verdict h2")).to_have_text("Show me")
    press(page, "the blue police")
    served.film.play_to(table.t)
    expect(page.locator(".phase")).to_have_text("No longer watching")
    expect(page.locator(".spread [aria-pressed=true]")).to_have_text("the blue police")
    for name in ("one green diamond", "These ones"):
        press(page, name)
    expect(page.locator(".verdict h2")).to_have_text("False alarm")
    page.get_by_role("button", name="Undo").click()
    for name in ("the blue police", "two blue thieves", "These ones"):
        press(page, name)
    expect(page.locator(".verdict h2")).to_have_text("Arrest")


def test_every_kind_of_correction(servers, viewers):
    _, page = watch(servers, viewers, Table().round(NEAR_MISS, 0))
    expect_piles(page, 22, 19, 19)

    def correct(*taps):
        page.keyboard.press("c")
        for name in taps:
            press(page.get_by_role("dialog"), name)

    correct("three green fingerprints", "three red fingerprints")
    expect_piles(page, 19, 21, 20)
    correct("three red fingerprints", "It landed after the grab")
    expect_piles(page, 22, 19, 19)
    correct("A card is missing", "the red police", "Cristi")
    expect_piles(page, 19, 21, 20)
    correct("False alarm")
    expect_piles(page, 23, 19, 18)
    correct("It was no grab")
    expect_piles(page, 20, 20, 20)
    for name in ("Bogdan’s pile: 20", "One fewer", "Save"):
        press(page, name)
    expect_piles(page, 20, 19, 20)


def test_a_pause_a_key_a_missed_grab_and_the_coach(servers, viewers):
    table = Table(coach_s=0.0).turn(*THEFT).wait(5)
    served, page = watch(servers, viewers, table, until_t=1.5)
    expect(page.locator(".hint")).to_contain_text("Look, a theft!")
    page.keyboard.press("p")
    expect(page.locator(".paused")).to_be_visible()
    press(page, "Carry on")
    press(page, "You missed a grab")
    press(page.get_by_role("dialog"), "Cristi")
    expect(page.locator(".verdict .who")).to_have_text("Well spotted, Cristi!")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".verdict h2")).to_have_text("Does not count")
    served.film.play_to(4)
    with page.expect_response("**/inputs"):
        page.keyboard.press("2")
    served.film.play_to(table.t)
    expect(page.locator(".verdict .who")).to_have_text("Well spotted, Bogdan!")


def test_the_page_sounds_the_verdict_when_there_is_no_box(servers, viewers):
    table = Table().turn(*NEAR_MISS).lift(0).wait(1)
    served, page = watch(servers, viewers, table, until_t=0.3)
    page.evaluate(
        """() => {
            const start = OscillatorNode.prototype.start;
            OscillatorNode.prototype.start = function (at) {
                document.body.dataset.heard = `${document.body.dataset.heard ?? ""} ${this.frequency.value}`.trim();
                start.call(this, at);
            };
        }"""
    )
    with page.expect_response("**/tunes") as tunes:
        page.locator(".phase").click()
    tunes.value.finished()
    served.film.play_to(table.t)
    expect(page.locator("body")).to_have_attribute(
        "data-heard", " ".join(str(note.hz) for note in SIGNALS["false-alarm"])
    )


def test_a_win_a_rematch_and_the_history(servers, viewers, plug_in):
    plug_in("Over the table", np.full((90, 160, 3), 120, np.uint8))
    table = Table().round(THEFT, 0)
    served, page = watch(servers, viewers, table)
    won = served.controller.session.folder
    expect_piles(page, 19, 21, 20)
    served.tell("pile", player="Ana", count=0)
    page.keyboard.press("Escape")
    expect(page.locator(".winners h2")).to_have_text("Ana wins!")
    press(page, "Rematch")
    expect_piles(page, 20, 20, 20)
    press(page, "New game")
    press(page, "End this game")
    expect(page.get_by_role("heading", name="Set the table")).to_be_visible()

    page.get_by_role("link", name="History").click()
    expect(page.locator(".games li")).to_contain_text(["Not finished", "Ana won"])
    expect(page.locator(".bars.wins tr")).to_have_text(["Ana1", "Bogdan0", "Cristi0"])
    page.get_by_role("link", name="Ana won").click()
    expect(page.locator(".grabs .stamp")).to_have_text(["Theft"])
    with page.expect_download() as export:
        page.get_by_role("link", name="Spreadsheet (CSV)").click()
    (row,) = csv.DictReader(io.StringIO(export.value.path().read_text(encoding="utf-8-sig")))
    assert (row["player"], row["verdict"]) == ("Ana", "theft")
    with page.expect_download() as report:
        page.get_by_role("link", name="Report to send").click()
    assert "Theft!" in report.value.path().read_text(encoding="utf-8")

    press(page, "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.locator(".games li")).to_have_count(1)
    assert not won.exists()
    press(page, "Resume")
    expect_piles(page, 20, 20, 20)


def test_undo_on_a_replay_says_what_it_undoes_and_touches_that_grab_alone(servers, viewers):
    served, page = watch(servers, viewers, Table().round(THEFT, 0).round(NEAR_MISS, 1))
    served.tell("amend", grab=1, player="Cristi")
    served.tell("amend", grab=2, player="Ana")
    page.goto(f"{served.server.url}#/history/{served.controller.session.folder.name}/1")
    press(page.locator(".dispute"), "Undo Grab 1: Cristi grabbed.")
    expect(page.locator(".who")).to_have_text("Well spotted, Ana!")
    assert [call["player"] for call in served.http.get(served.game).json()["calls"]] == ["Ana", "Ana"]
    press(page, "Redo Grab 1: Cristi grabbed.")
    expect(page.locator(".who")).to_have_text("Well spotted, Cristi!")


def test_undo_does_what_it_says_when_another_screen_corrects_another_grab_at_that_moment(servers, viewers):
    served, page = watch(servers, viewers, Table().round(THEFT, 0).round(NEAR_MISS, 1))
    served.tell("amend", grab=1, player="Cristi")

    def get_there_first(route):
        served.tell("amend", grab=2, player="Ana").raise_for_status()
        route.continue_()

    page.route("**/inputs", get_there_first)
    with page.expect_response("**/inputs"):
        press(page, "Undo Grab 1: Cristi grabbed.")
    assert [call["player"] for call in served.http.get(served.game).json()["calls"]] == ["Ana", "Ana"]


def test_a_game_with_no_camera_and_a_phone_is_called_aloud(servers, viewers, plug_in):
    served = servers.enter_context(serving())
    page = viewers.television(served.server.url)
    page.evaluate(
        """() => {
            speechSynthesis.getVoices = () => [{ lang: "en-US", default: true }, { lang: "en-GB", localService: true }];
            window.SpeechSynthesisUtterance = function (text) { this.text = text; };
            speechSynthesis.speak = ({ text, lang }) => (document.body.dataset.said = `${lang}: ${text}`);
        }"""
    )
    page.get_by_label("Camera", exact=True).select_option("No camera")
    press(page, "Start the game")
    press(page, "Players")
    page.get_by_label("Who joins?").fill("Zoe")
    press(page, "Join the game")
    expect_piles(page, 20, 20, 20)

    phone = viewers.phone(served.invitation("player"))
    for name in ("Zoe", "Grab!"):
        press(phone, name)
    expect(page.locator("body")).to_have_attribute(
        "data-said", "en-GB: Zoe grabbed the diamond. Show the cards. What was it?"
    )
    expect(phone.get_by_text("Tell the host your answer.")).to_be_visible()
    for name in ("Theft", "2"):
        press(page.locator(".answers"), name)
    expect_piles(page, 21, 21, 18)
    for name in ("New game", "Finish now"):
        press(page, name)
    expect(phone.locator(".winners h2")).to_have_text("Zoe wins!")
    expect(page.locator("body")).to_have_attribute("data-said", "en-GB: Zoe wins!")


def test_notices_and_refusals_are_in_romanian_too(servers, viewers):
    table = Table().turn(*THEFT).lift(0).wait(5)
    served, page = watch(servers, viewers, table, until_t=0.3)
    with (served.controller.session.folder / LOG_NAME).open("a") as log:
        log.write("an edit by someone else")
    served.film.play_to(table.t - 1)
    press(page, "Română")
    expect(page.locator("html")).to_have_attribute("lang", "ro")
    page.keyboard.press("Escape")
    press(page, "Mesaje")
    expect(page.get_by_role("dialog")).to_contain_text("(altceva i-a schimbat jurnalul), dar puteți juca mai departe.")

    assert served.tell("amend", grab=7, void=True).json()["detail"] == "Acest joc nu are încercarea 7."
    refused = served.http.get("/", headers={"Origin": "null"})
    assert refused.json()["detail"] == "Alte site-uri nu pot folosi această pagină."
