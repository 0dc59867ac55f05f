"""With LASTGASP_SITE naming a built site, the same tests run against the browser edition."""

import os
import re
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from secrets import token_hex

import pytest
from forking import Forked, Forker
from hosting import Framed, Hosted, StaticHost, chromium
from playwright.sync_api import Error, expect, sync_playwright
from serving import Served

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

SITE = os.environ.get("LASTGASP_SITE")
ABOUT_THE_DESKTOP = {"test_damaged_campaign", "test_phones", "test_second_tab"}

expect.set_options(timeout=60_000 if SITE else 20_000)


def pytest_collection_modifyitems(items):
    """A browser on a busy machine can fail or hang by itself. A fault of ours fails all three times."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.flaky(reruns=2))
            is_long = os.environ.get("LASTGASP_SITE") or "hurried" in item.path.name
            item.add_marker(pytest.mark.timeout(240 if is_long else 90, method="thread"))  # xdist starts a new worker


@pytest.fixture(scope="session")
def browser():
    if chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The browser tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@contextmanager
def _faultless(context):
    """A script error or a breach of the content policy fails the test."""
    faults = []
    listeners = {
        "weberror": lambda fault: faults.append(fault.error.stack or fault.error.message),
        "console": lambda said: "Content Security Policy" in said.text and faults.append(said.text),
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    yield context
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert not faults


@pytest.fixture
def new_context(browser):
    """Gives browsers that share nothing."""
    with ExitStack() as stack:
        yield lambda **device: stack.enter_context(_faultless(stack.enter_context(browser.new_context(**device))))


@pytest.fixture(scope="session")
def site():
    if not SITE:
        pytest.skip("The browser edition's tests need LASTGASP_SITE to name a site from tools/build_site.py.")
    return SITE


@pytest.fixture(scope="session")
def hosted(browser, site):
    """One for all the tests, since Python takes seconds to start in a browser."""
    with closing(StaticHost(site)) as host, browser.new_context(**LAPTOP) as context:
        yield Hosted(context, host.url)


@pytest.fixture(scope="session")
def forker():
    with closing(Forker()) as forker:
        yield forker


@pytest.fixture
def server(tmp_path, request):
    if not SITE:
        path = tmp_path / "Test.lastgasp"
        served = Forked(request.getfixturevalue("forker"), path) if hasattr(os, "fork") else Served(path)
        yield served
        served.kill()
        return
    if request.path.stem in ABOUT_THE_DESKTOP:
        pytest.skip("This is about the desktop's files or network.")
    table = request.getfixturevalue("hosted")
    table.page.frames[-1].goto(f"{table.url}/history")  # a page that stays put when the campaign changes
    table.page.evaluate("localStorage.clear()")
    table.http.post("/campaigns/new", json={"name": f"Test {token_hex(4)}"}).raise_for_status()
    with _faultless(table.context):
        yield table
        for window in set(table.context.pages) - {table.page.window}:
            window.close()


@pytest.fixture
def visit(new_context, server):
    """Opens a link in a browser of its own or, in the browser edition, in another window of the only one."""

    def open_page(link, phone=False):
        if SITE:
            page = _Framed(server.context.new_page())
            page.set_viewport_size((PHONE if phone else LAPTOP)["viewport"])
        else:
            page = new_context(**(PHONE if phone else LAPTOP)).new_page()
        page.goto(link)
        return page

    return open_page


class _Framed(Framed):
    @property
    def context(self):
        pytest.skip("The browser edition has no network to spoil.")

    route = context


class Network:
    """What stands between one page and the table. It spoils only what the page posts."""

    def __init__(self, page):
        self.lag, self.down, self.loses_answers = 0, False, False
        self._page = page
        page.route(re.compile("^(?!.*/static/)"), self._carry)

    def retry_sooner(self):
        """For a test with many failures, which would spend most of its time in the page's pauses after them."""
        script = files("lastgasp.web").joinpath("static/outbox.js").read_text(encoding="utf-8")
        script, found = re.subn(r"const RETRY = \d+", "const RETRY = 150", script)
        assert found
        self._page.route("**/outbox.js*", lambda route: route.fulfill(body=script, content_type="text/javascript"))
        self._page.reload()

    def _carry(self, route):
        with suppress(Error):  # the page may have closed meanwhile
            if route.request.method != "POST":
                route.continue_()
            elif self.down:
                route.abort()
            else:
                self._page.wait_for_timeout(self.lag)
                answer = route.fetch()
                route.abort() if self.loses_answers else route.fulfill(response=answer)


@pytest.fixture
def network():
    return Network


@pytest.fixture
def dm(server, visit):
    return visit(server.link)
