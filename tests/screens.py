"""What a person does on the DM's screen, for browser tests."""

import html
import re

from playwright.sync_api import expect


def row(page, name):
    return page.locator(".row").filter(has=page.locator(".name").get_by_text(name, exact=True))


def click(where, label):
    where.get_by_role("button", name=label, exact=True).click()


def strike(page, name, amount, button="Damage", tick=None):
    row(page, name).locator(".target").click()
    page.keyboard.type(str(amount))
    if tick:
        page.locator("#strike").get_by_label(tick).check()
    click(page.locator("#strike"), button)
    expect(page.locator("#strike")).to_be_hidden()


def face(page, why, number):
    """Answer the one prompt that asks this."""
    prompt = page.locator(".prompt").filter(has_text=why)
    id = prompt.get_attribute("id")
    click(prompt, str(number))
    expect(page.locator(f"#{id}")).to_have_count(0)


def next_turn(page, whose):
    page.keyboard.press("n")
    expect(row(page, whose)).to_have_attribute("aria-current", "true")


def guest_links(server):
    """The heroes' in the order added, and then the display's."""
    return [html.unescape(link) for link in re.findall(r'href="(http[^"]+)"', server.http.get("/players").text)]
