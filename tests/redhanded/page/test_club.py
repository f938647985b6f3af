"""A club's term in real Chromium, held to a count that is made from the plan of its games."""

import shutil
from statistics import median

from openskill.models import PlackettLuce
from playwright.sync_api import expect

from redhanded.game_setup import GameSetup
from redhanded.referee.events import DEMO_SOURCE
from tests.support.browser import press
from tests.support.club_games import CHILDREN, RELEASED_GAMES, PlannedGame, planned_game, stored, won
from tests.support.page import serving, serving_script
from tests.support.scripted_table import Table

TERM_GAMES = 200


def counted(plans):
    """The rows of the standings, but for the place."""
    model, grabs, games = PlackettLuce(), {name: [] for name in CHILDREN}, {name: [] for name in CHILDREN}
    skills = {name: model.rating() for name in CHILDREN}
    for plan in plans:
        names = [name.replace("Stefan", "Ștefan") for name in plan.players]
        lost = [int(name != plan.winner) for name in plan.players]
        for name, loss, (skill,) in zip(names, lost, model.rate([[skills[n]] for n in names], lost), strict=True):
            skills[name] = skill
            games[name].append(loss)
        for grab in plan.grabs:
            grabs[grab.player.replace("Stefan", "Ștefan")].append(grab)
    rows = []
    for name in sorted(CHILDREN, key=lambda name: -round(40 * skills[name].mu)):
        good = [grab.reaction_s for grab in grabs[name] if grab.good]
        figures = (round(40 * skills[name].mu), len(games[name]), games[name].count(0), len(good))
        rows.append([name, *map(str, figures), str(len(grabs[name]) - len(good)), f"{median(good):.2f} s"])
    return rows


def go(page, tab):
    page.locator(".club-tabs").get_by_role("link", name=tab).click()
    expect(page.locator(".club-tabs [aria-current]")).to_have_text(tab)


def test_a_term_after_a_merge_a_correction_and_a_move(servers, viewers, home, tmp_path):
    games, plans = home / "games", [planned_game(number) for number in range(TERM_GAMES)]
    shutil.copytree(RELEASED_GAMES, games)
    for plan in plans[len(list(games.iterdir())) :]:
        stored(games, plan)
    won(games, "Ana", "Zoe", started="2025-10-01T10:00:00", source=DEMO_SOURCE)
    won(games, "Ana", "Zoe", started="2026-01-20T10:00:00")
    stored(games, PlannedGame("2025-10-02T10:00:00", plans[0].players, plans[0].grabs, None))
    served = servers.enter_context(serving())
    page = viewers.television(f"{served.server.url}#/club/players")

    press(page, "Yes, keep “Ștefan”")
    expect(page.locator(".people li")).to_have_count(len(CHILDREN))

    page.goto(f"{served.server.url}#/history/2025-09-15-170500/1")
    press(page, "Change the call")
    with page.expect_response("**/inputs"):
        press(page.get_by_role("group", name="Who grabbed?"), "Cristi")
    assert plans[1].grabs[0].player == "Radu"
    plans[1].grabs[0].player = "Cristi"

    page.goto(f"{served.server.url}#/history")
    press(page, "Add a result")
    for name in ("Luca", "Maria"):
        press(page.get_by_role("dialog"), name)
    page.get_by_label("Maria won").check()
    page.get_by_label("Played on").fill("2025-12-15")
    press(page, "Save")
    expect(page.locator(".games li").nth(1)).to_contain_text("without the referee")
    plans.append(PlannedGame("2025-12-15", ("Luca", "Maria"), [], "Maria"))

    go(page, "Standings")
    press(page, "Terms")
    for label, text in (("Name of the term", "Autumn"), ("First day", "2025-09-08"), ("Last day", "2025-12-19")):
        page.get_by_label(label).fill(text)
    press(page, "Save")
    expect(page.locator(".wall-sheet")).to_contain_text("From 201 games. 2 more do not count")

    go(page, "Backup")
    with page.expect_download() as backup:
        page.get_by_role("link", name="Without clips").click()
    moved = servers.enter_context(serving(GameSetup(port="none", games=tmp_path / "empty")))
    phone = viewers.phone(f"{moved.server.url}#/club/backup")
    phone.locator("input[type=file]").set_input_files(backup.value.path())
    expect(phone.locator(".outcome")).to_contain_text("204 games were added.")
    go(phone, "Standings")
    phone.get_by_label("Which games?").select_option("Autumn")
    expect(phone.locator(".wall-sheet header")).to_contain_text("Autumn")
    shown = phone.locator(".standings tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].slice(1).map(cell => cell.textContent))"
    )
    assert shown == counted(plans)

    phone.get_by_role("link", name="Ștefan").click()
    rating = next(row[1] for row in shown if row[0] == "Ștefan")
    expect(phone.get_by_role("img", name=f"Rating, game by game: from 1000 to {rating}")).to_be_visible()


def test_a_game_that_was_only_just_won_is_deleted_and_a_child_is_removed(servers, viewers, home):
    won(home / "games", "Luca", "Zoe")
    table = Table().wait(1)
    served = servers.enter_context(serving_script(table))
    served.film.play_to(0.5)
    assert served.http.delete(served.game).json()["code"] == "playing"
    served.tell("pile", player="Ana", count=0)
    served.state(lambda state: state["game"]["winners"])
    page = viewers.phone(f"{served.server.url}#/history")
    press(page.locator(".games li", has_text="Ana won"), "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.locator(".games li")).to_have_count(1)

    go(page, "Players")
    press(page, "Add players")
    page.get_by_role("textbox").fill("1. <b>Radu</b>\n2. Zoë\n3. luca")
    press(page, "Next")
    expect(page.get_by_role("dialog")).to_contain_text("Probably Zoe")
    press(page, "Add")
    expect(page.locator(".people b")).to_have_text(["<b>Radu</b>", "Luca", "Zoe"])
    press(page, "Rename, merge or remove Luca")
    press(page, "Remove for good")
    press(page, "Remove the name and the clips")
    expect(page.locator(".people li")).to_have_count(2)
    assert "Luca" not in served.http.get("/api/games").text
