"""The report in a real browser, opened as a file that someone was sent."""

import pytest
from playwright.sync_api import expect

from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.report import game_report
from tests.support.saved_games import HOSTILE_NAMES, recorded_game, three_rounds

SHOWN_NUMBER = """video => {
  const canvas = new OffscreenCanvas(160, 96).getContext("2d", { willReadFrequently: true });
  canvas.drawImage(video, 0, 0);
  const lit = (bit) => canvas.getImageData(16 * bit + 8, 8, 1, 1).data[1] > 127;
  return [...Array(10).keys()].filter(lit).reduce((sum, bit) => sum + 2 ** bit, 0);
}"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return recorded_game(tmp_path_factory.mktemp("games"), three_rounds(4), players=HOSTILE_NAMES)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report. It must ask for nothing else, and cause no error or dialogue."""
    trouble, context = [], browser.new_context()

    def open_report(html):
        path, page = tmp_path / "report.html", context.new_page()
        path.write_text(html, "utf-8")
        page.on("request", lambda request: request.url.startswith(("data:", path.as_uri())) or trouble.append(request))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()
    assert trouble == []


def test_names_stay_plain_text(opened, game):
    page = opened(game_report(game))
    expect(page.locator("h1")).to_have_text(", ".join(HOSTILE_NAMES))
    expect(page.locator("#grab-2 h2")).to_contain_text("<script>alert(1)</script> False alarm")
    expect(page.locator("#grab-1")).to_contain_text('Ștefan "Q" was 120 ms ahead of <script>alert(1)</script>')
    expect(page.locator("script")).to_have_count(1)


def test_the_clip_steps_frame_by_frame_and_plays(opened, game):
    page, evidence = opened(game_report(game, "ro", grabs=[2])), GrabFolder(game, 2).read()
    video, clock = page.locator("video"), page.locator("output")
    expect(clock).to_contain_text("−10")
    touch = next(number for number in range(1000) if number / 20 >= evidence.t)
    for button, number in (("Atingerea", touch), ("Cadru ›", touch + 1), ("‹ Cadru", touch), ("‹ Cadru", touch - 1)):
        page.get_by_role("button", name=button).click()
        expect(clock).to_contain_text(f"{abs(round((number / 20 - evidence.t) * 1000))} ms")
        assert video.evaluate(SHOWN_NUMBER) == number
    page.get_by_role("button", name="Redă").click()
    expect(video).to_have_js_property("ended", True)
    assert video.evaluate(SHOWN_NUMBER) == round(evidence.frame_times[-1] * 20)


def test_the_outlines_come_off(opened, game):
    figure = opened(game_report(game, grabs=[1])).locator("figure").first
    expect(figure.locator("svg")).to_be_visible()
    figure.get_by_label("Outlines").uncheck()
    expect(figure.locator("svg")).to_be_hidden()
