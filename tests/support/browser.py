"""Using the page as a person does."""

from playwright.sync_api import expect


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def expect_piles(page, *counts):
    expect(page.locator(".pile b")).to_have_text([str(count) for count in counts])
