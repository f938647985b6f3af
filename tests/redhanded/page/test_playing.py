"""A game in real Chromium, from rendered pictures through the real models to the page."""

import re

from playwright.sync_api import expect

from redhanded.decks import open_deck, save_deck
from tablesim.art import deck_faces
from tablesim.games import Camera, Director, Film
from tests.support.browser import expect_piles, press
from tests.support.page import serving_film
from tests.support.scripted_table import THEFT
from tests.support.watching import FaultyWatcher, sees_no_lift
from vision.decks.learn import learn_deck

PLAYERS = ("Ana", "Ștefan")


def play(servers, director, **choices):
    film = Film(director.script(), camera=Camera(fps=15))
    return servers.enter_context(serving_film(film, players=PLAYERS, **choices)), film.script


def test_a_theft_a_false_alarm_and_a_correction_on_two_screens(servers, viewers):
    director = Director(2).turn("diamond-red-1", "thief-green-2").turn("thief-red-3", "fingerprints-blue-3")
    director.grab(0).sweep().turn("diamond-red-1", "thief-red-2").turn("diamond-blue-2", "fingerprints-green-3")
    served, script = play(servers, director.grab(1).sweep())
    theft, false_alarm = script.grabs
    television = viewers.television(served.server.url)

    # The theft lies there, and nothing says so.
    served.film.play_to(theft.t - 0.2)
    expect(television.locator(".picture.showing")).to_be_visible()
    expect_piles(television, 28, 28)
    expect(television.locator(".verdict, .hint, .face")).to_have_count(0)

    served.film.play_to(theft.t + 0.8)
    verdict = television.locator(".verdict")
    expect(verdict.locator("header")).to_have_text("TheftWell spotted, Ana!")
    expect(verdict.locator(".caption")).to_have_text(["one red diamond", "two green thieves", re.compile("three blue")])
    expect(verdict.locator(".proof img").first).not_to_have_js_property("naturalWidth", 0)
    expect(verdict.locator(".findings .fits")).to_contain_text(
        ["colours are all different", "numbers are all different"]
    )
    expect(verdict.locator(".takes li")).to_have_text(["Ștefan takes 4"])

    # A reload, and a phone that joins late, find the game where it is.
    television.reload()
    phone = viewers.phone(served.server.url)
    for viewer in (television, phone):
        expect(viewer.locator(".verdict h2")).to_have_text("Theft")

    served.film.play_to(script.seconds)
    for viewer in (television, phone):
        expect_piles(viewer, *false_alarm.piles)
    phone.reload()
    phone.get_by_role("button", name="Last grab False alarm").tap()
    expect(phone.locator(".verdict header")).to_have_text("False alarmOops, Ștefan!")
    expect(phone.locator(".reason")).to_contain_text("two are red and one is green")

    # It was really Ana who grabbed. Or was it?
    press(phone, "Change the call")
    phone.get_by_role("group", name="Who grabbed?").get_by_role("button", name="Ana").tap()
    expect_piles(television, 30, 30)
    television.keyboard.press("u")
    expect_piles(phone, *false_alarm.piles)

    press(phone, "Română")
    expect(television.locator("html")).to_have_attribute("lang", "ro")
    press(television, "Ultima încercare Alarmă falsă")
    expect(television.locator(".verdict header")).to_have_text("Alarmă falsăHopa, Ștefan!")
    expect(television.locator(".reason")).to_contain_text("două cărți sunt roșii și una este verde")
    expect(television.get_by_role("button", name="Schimbă decizia")).to_be_visible()


def test_a_card_that_cannot_be_read_is_asked_about(servers, viewers):
    # In this deck two faces look the same, and only one of them makes a theft.
    faces = deck_faces(160)
    examples = {label: [faces[label]] for label in (*THEFT, "back")}
    deck = save_deck(learn_deck(examples | {"fingerprints-blue-3": examples["fingerprints-red-3"]}))
    director = Director(2).turn(*THEFT[:2]).turn(THEFT[2], None).grab(0).sweep()
    served, script = play(servers, director, deck=deck)
    page = viewers.television(served.server.url)
    served.film.play_to(script.seconds)

    expect(page.locator(".verdict h2")).to_have_text("Not sure")
    expect(page.get_by_role("heading", name="Which card is this?")).to_be_visible()
    expect(page.locator(".seen img")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".pile b").first).to_contain_text("≈")
    press(page, "three red fingerprints")
    expect(page.locator(".verdict h2")).to_have_text("Theft")
    expect_piles(page, *script.grabs[0].piles)

    with page.expect_download() as capture:
        page.get_by_role("link", name="Bug report file").click()
    assert b"fingerprints-red-3" in capture.value.path().read_bytes()
    press(page, "Add to the deck")
    expect(page.get_by_role("alert")).to_have_text("The deck has learned that card.")
    assert len(open_deck(deck).examples["fingerprints-red-3"]) == 2


def test_a_clip_plays_steps_and_gets_a_second_look(servers, viewers):
    served, script = play(servers, Director(2).turn("police-blue", "thief-blue-2").wait(1).grab(0).sweep())
    page = viewers.television(served.server.url)
    served.film.play_to(script.grabs[0].t + 0.8)
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_text("The clip is being saved")).to_be_visible()
    served.film.play_to(script.seconds)

    video, slider = page.locator("video"), page.get_by_role("slider")
    expect(page.locator(".clock")).to_have_text(re.compile(r"0\.7\d s before"))
    expect(page.locator(".overlay title")).to_contain_text(["the blue police"])

    def picture():
        expect(video).to_have_js_property("seeking", False)
        expect(video).to_have_js_property("readyState", 4)
        return video.evaluate(
            """(video) => {
                const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 180 });
                canvas.getContext("2d").drawImage(video, 0, 0, 320, 180);
                return canvas.toDataURL();
            }"""
        )

    page.locator(".timeline").get_by_role("button", name="Ana").click()
    frame, at_arrival = int(slider.input_value()), picture()
    press(page, "One frame back")
    expect(slider).to_have_value(str(frame - 1))
    assert picture() != at_arrival
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value(str(frame))
    assert picture() == at_arrival

    press(page, "½×")
    expect(video).to_have_js_property("playbackRate", 0.5)
    press(page, "Play or pause")
    expect(video).to_have_js_property("ended", True)
    assert picture() != at_arrival
    page.get_by_label("What the referee saw").uncheck()
    expect(page.locator(".overlay")).to_be_hidden()

    press(page, "Second look")
    expect(page.get_by_role("dialog").locator("h3")).to_have_text("The call stands")


def test_looking_back_finds_a_grab_that_was_missed(servers, viewers):
    director = Director(2).turn("police-blue", "thief-blue-2").grab(1).wait(1)
    served, script = play(servers, director, watcher=FaultyWatcher(sees_no_lift))
    page = viewers.television(served.server.url)
    served.film.play_to(script.seconds - 0.5)
    for name in ("You missed a grab", "Look back at the last seconds", "Accept the change"):
        press(page, name)
    expect(page.locator(".verdict header")).to_have_text("ArrestȘtefan caught the thief!")
