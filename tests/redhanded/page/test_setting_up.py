"""Set-up and learning a deck in real Chromium, with a stream on loopback as the camera."""

import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from redhanded.decks import open_deck
from redhanded.game_setup import GameSetup
from redhanded.page import live_picture
from redhanded.settings import load_settings
from tablesim.games import Camera, Director, Film
from tablesim.unseen import UNSEEN_DECKS
from tests.support.browser import expect_piles, press
from tests.support.page import serving
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.decks.guide import SHEETS
from vision.sources.pictures import encode_jpeg


def laid_out(faces, rows):
    """A photo of cards in rows on a green cloth."""
    photo = np.full((720, 1280, 3), (70, 110, 50), np.uint8)
    for row, labels in enumerate(rows):
        for column, label in enumerate(labels):
            top, left = 40 + 220 * row, 400 + 170 * column
            photo[top : top + 186, left : left + 120] = cv2.resize(
                faces[label], (120, 186), interpolation=cv2.INTER_AREA
            )
    return photo


def upload(page, image):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload a photo")
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(image)})


def test_a_game_is_set_up_once_and_the_next_is_one_tap(servers, viewers, plug_in):
    film = Film(Director(3).wait(1).script(), camera=Camera(fps=15))
    table = film.frame_at(0)
    plug_in("Dim corner", table // 8)
    plug_in("Over the table", table)
    served = servers.enter_context(serving())
    page = viewers.television(served.server.url)
    page.get_by_label("Camera", exact=True).select_option("Dim corner")
    expect(page.get_by_text("It is too dark")).to_be_visible()
    page.get_by_label("Camera", exact=True).select_option("Over the table")
    expect(page.get_by_text("I see the table and the diamond")).to_be_visible()

    names = ["<b>Ana</b>", "Ștefan", "Zoe"]
    press(page, "Add a player")
    for number, name in enumerate(["Zoe", "zoe", "Ana"], start=1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    press(page, "Start without the check")
    expect(page.get_by_role("alert")).to_have_text("Two players have the same name.")
    for number, name in enumerate(names, start=1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)

    picture = page.locator(".seating")
    size = picture.bounding_box()

    def place(x, y):
        return {"x": x * size["width"], "y": y * size["height"]}

    picture.get_by_text("Ștefan").drag_to(picture, target_position=place(0.95, 0.7))
    picture.get_by_text("Zoe").press("ArrowDown")
    picture.click(position=place(0.3, 0.3))
    picture.click(position=place(*film.diamond_at(0)))
    page.get_by_label("Show me").check()
    page.get_by_label("Coach for learners").select_option("Hint after 5 s")
    press(page, "Quick game")
    press(page, "Start without the check")

    expect(page.locator(".player-tile h3 span")).to_have_text(["<b>Ana</b>", "Zoe", "Ștefan"])
    start = served.controller.session.events[0]
    assert (start.quick, start.show_me, start.coach_s) == (True, True, 5)
    assert start.seats[2] == pytest.approx((0.95, 0.7), abs=0.01)
    assert start.diamond == pytest.approx(film.diamond_at(0), abs=0.01)
    assert load_settings().camera == "Over the table"
    first_setup = served.controller.session.setup
    viewers.leave()
    served.controller.stop()

    tomorrow = servers.enter_context(serving())
    phone = viewers.phone(tomorrow.server.url)
    press(phone, "Start the game")
    expect_piles(phone, 20, 20, 20)
    assert tomorrow.controller.session.setup == first_setup


def test_the_box_is_tried_from_the_set_up(servers, viewers, plug_in, board):
    served = servers.enter_context(serving(GameSetup(port=board.port)))
    page = viewers.television(served.server.url)
    expect(page.get_by_text("No camera was found")).to_be_visible()
    press(page, "Test the box")
    expect(page.get_by_text("The box answers")).to_be_visible()
    press(page, "Arrest")
    assert [played.name for played in board.wait_for_signals(1)] == ["arrest"]
    board.press(2)
    expect(page.get_by_text("Button 3 was pressed.")).to_be_visible()


def test_a_phone_joins_by_the_link_in_the_code(servers, viewers, plug_in):
    served = servers.enter_context(serving(lan=True))
    page = viewers.television(served.server.url)
    press(page, "Join with a phone")
    page.locator(".qr").evaluate("picture => picture.decode()")
    code = cv2.imdecode(np.frombuffer(page.locator(".qr").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    phone = viewers.phone(cv2.QRCodeDetectorAruco().detectAndDecode(code)[0])
    expect(phone.get_by_role("heading", name="Set the table")).to_be_visible()
    assert "key" not in phone.url

    # Both screens are now setting up the same game.
    phone.get_by_role("textbox", name="Player 1").fill("Ana")
    expect(page.get_by_role("textbox", name="Player 1", include_hidden=True)).to_have_value("Ana")
    press(page, "Close")
    page.get_by_role("textbox", name="Player 2").click()
    for letter, other in zip("Zoe", "stz", strict=True):
        page.keyboard.type(letter)
        phone.keyboard.type(other)
        expect(page.get_by_role("textbox", name="Player 1")).to_have_value(re.compile(f"{other}$"))
    for screen in (page, phone):
        expect(screen.get_by_role("textbox", name="Player 2")).to_have_value("Zoe")


def test_a_phone_is_the_camera_and_the_picture_is_marked(servers, viewers, plug_in, camera_file, monkeypatch):
    camera_file.write_bytes(encode_jpeg(np.full((180, 320, 3), (70, 110, 50), np.uint8)) * 2)
    torn, encoded = [b"\xff\xd8 torn"], live_picture._encoded
    monkeypatch.setattr(live_picture, "_encoded", lambda frame: torn.pop() if torn else encoded(frame))
    served = servers.enter_context(serving())
    page = viewers.television(served.server.url)
    press(page, "Use a phone as the camera")
    phone = viewers.phone(page.locator(".address").inner_text())
    expect(phone.get_by_text("The referee can see the table.")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".picture.showing")).to_be_visible()
    assert not torn, "one torn JPEG did not stop the picture"

    page.get_by_text("Adjust the picture").click()
    page.get_by_label("The picture is mirrored").check()
    size, corners = page.locator(".picture").bounding_box(), [(0.2, 0.2), (0.8, 0.8), (0.8, 0.2), (0.2, 0.8)]
    for tool, taps in (("Tap the table’s corners", corners), ("Draw the play area", corners[:3])):
        press(page, tool)
        for x, y in taps:
            page.locator(".tapping").click(position={"x": x * size["width"], "y": y * size["height"]})
    press(page, "Done")
    press(page, "Start without the check")
    expect_piles(page, 30, 30)
    start = served.controller.session.events[0]
    assert (start.source, start.mirrored) == ("a phone", True)
    assert np.allclose(start.table_corners, [(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)], atol=0.01)
    assert np.allclose(start.play_area, corners[:3], atol=0.01)
    phone.close()
    expect(page.get_by_text("The phone has stopped sending.")).to_be_visible()


def test_a_deck_is_learned_from_the_camera_and_a_photo_and_mended(servers, viewers, plug_in):
    faces = UNSEEN_DECKS["storybook"]()
    diamonds, _, _, special = SHEETS
    (red, green, blue), others = special.rows
    plug_in("Over the table", laid_out(faces, diamonds.rows))
    served = servers.enter_context(serving())
    page = viewers.television(served.server.url + "#/decks")
    page.get_by_label("Name of the deck").fill("Bunica’s deck")
    page.get_by_label("Colour 1").fill("orange")
    press(page, "Next")

    expect(page.locator(".picture.showing")).to_be_visible()
    press(page, "Take the photo")
    expect(page.locator(".guide img")).to_have_count(9)
    page.get_by_role("button", name="Special cards").click()
    expect(page.locator(".guide .card")).to_have_count(5)
    upload(page, laid_out(faces, [[red, green]]))
    expect(page.get_by_role("alert")).to_have_text("Cards in the photo: 2. There should be 5.")
    expect(page.locator(".miss")).to_have_js_property("naturalWidth", 1280)
    viewers.excuse_refusal()
    upload(page, laid_out(faces, [[red, blue, green], others]))
    press(page, "Next")

    # Two police cards lay in each other's places.
    expect(page.locator(".contact")).to_contain_text("18 cards have no picture")
    expect(page.locator(".contact img")).to_have_count(14)
    page.get_by_role("button", name="the green police").click()
    press(page, "It is another card")
    with page.expect_response(re.compile("swap")):
        press(page.get_by_role("dialog"), "the blue police")
    press(page, "Check again")
    press(page, "Save and use this deck")
    expect(page.get_by_label("Deck", exact=True).locator(":checked")).to_have_text("Bunica’s deck")

    deck = open_deck(load_settings().deck)
    assert (deck.name, deck.colour_names) == ("Bunica’s deck", {"red": "orange"})
    photo = laid_out(faces, [["diamond-blue-2", green, blue]])
    outlines = sorted(CardFinder().find(photo), key=lambda outline: outline.corners[0, 0])
    assert [belief.card for belief in DeckReader(deck).read(photo, outlines)] == ["diamond-blue-2", green, blue]
