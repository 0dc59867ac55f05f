import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import Served

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The browser tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def server(tmp_path):
    served = Served(tmp_path / "Test.lastgasp")
    yield served
    served.kill()


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. A script error or a breach of the content policy fails the test."""
    contexts, faults = [], []

    def open_page(link, phone=False):
        contexts.append(browser.new_context(**(PHONE if phone else LAPTOP)))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def dm(server, visit):
    return visit(server.link)
