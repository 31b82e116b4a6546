"""The real app in a real browser."""

import os
import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.student import is_last
from devtools.browser import chromium
from devtools.clicks import go_to, open_tab
from devtools.server import serving
from devtools.slow_network import delayed

#: Milliseconds to wait for anything. Long fits yield the processor, here to two busy browsers.
PATIENCE = int(os.environ.get("CHALKFIT_PATIENCE", 120)) * 1000
expect.set_options(timeout=PATIENCE)

PROJECTOR = {"width": 1366, "height": 768}
MEDIA = {"color_scheme": "light", "reduced_motion": "no-preference"}
PIXEL = """(plot, [x, y]) => {
    const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
    return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)];
}"""
FORGET_ALL = """() => new Promise((done) => {
    sessionStorage.clear();
    indexedDB.deleteDatabase("chalkfit-work").onsuccess = () => done();
})"""
IDLE = "[data-chalkfit=idle] [data-test-script-state=notRunning]"


class Visitor:
    """One person at one browser tab, with a record of what should never happen."""

    def __init__(self, page, url):
        self.page, self.url, self.faults, self.runs = page, url, [], 0
        #: The sockets on which a run was asked for, and has not begun. The page still looks idle.
        self.asking = set()
        self.player = page.locator("[data-player]")
        page.set_default_timeout(PATIENCE)
        self.listeners = {
            "pageerror": lambda error: self.faults.append(error.stack),
            "console": self.on_console,
            "request": self.on_request,
            "websocket": self.on_socket,
            "domcontentloaded": lambda _page: self.asking.clear(),
        }
        for event, listener in self.listeners.items():
            page.on(event, listener)

    def leave(self):
        """End the session, and leave the tab as a stranger would find it."""
        self.page.goto(f"{self.url}/_stcore/health")
        self.page.evaluate(FORGET_ALL)
        for event, listener in self.listeners.items():
            self.page.remove_listener(event, listener)

    def on_socket(self, socket):
        def sent(frame):
            if BackMsg.FromString(frame).HasField("rerun_script"):
                self.asking.add(socket)

        def received(frame):
            message = ForwardMsg.FromString(frame)
            self.runs += is_last(message)
            if message.HasField("new_session"):  # This message begins every run.
                self.asking.discard(socket)

        if socket.url.endswith("_stcore/stream"):
            socket.on("framesent", sent)
            socket.on("framereceived", received)
            socket.on("close", self.asking.discard)

    def on_console(self, message):
        # On a deep link Streamlit first asks for its health under the page's own path.
        if message.type == "error" and "_stcore" not in message.location["url"]:
            self.faults.append(message.text)

    def on_request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:", "file:")):
            self.faults.append(f"outside request: {request.url}")

    def open(self, address):
        self.page.goto(f"{self.url}/{address}")
        self.idle()
        return self

    def idle(self):
        """Wait for the script to finish, and for the player to draw what it sent."""
        expect(self.page.locator(".cf-title")).to_be_attached()
        for _ in range(PATIENCE // 150):
            was_asking = bool(self.asking)
            self.page.wait_for_timeout(150)
            expect(self.page.locator(IDLE)).to_be_attached()
            if not (was_asking or self.asking):
                break
        else:
            raise AssertionError(f"The server began no run at {self.page.url}")
        if self.page.locator(".st-key-player").count():
            expect(self.page.locator("[data-player][data-step]")).to_be_visible()
        assert not self.page.get_by_test_id("stException").all_inner_texts()

    @contextmanager
    def rerun(self):
        """Wait for the run that the block causes."""
        before = self.runs
        yield
        self.until(lambda: self.runs > before)

    def reload(self):
        self.page.reload()
        self.idle()

    def follow(self, query):
        """Go to other settings of this page without loading it anew, as Back and Forward do."""
        with self.rerun():
            self.page.evaluate(
                """(query) => {
                    History.prototype.pushState.call(history, {}, "", `?${query}`);
                    dispatchEvent(new PopStateEvent("popstate"));
                }""",
                query,
            )

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def until(self, condition):
        for _ in range(PATIENCE // 25):
            if condition():
                return self.idle()
            self.page.wait_for_timeout(25)
        raise AssertionError(f"Gave up waiting at {self.page.url}")

    def sees(self, text):
        if isinstance(text, str):  # a label has invisible joiners after its marks
            parts = (r"\s+" if letter == " " else re.escape(letter) for letter in text)
            text = re.compile("\u2060?".join(parts), re.IGNORECASE)
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()

    def choose(self, label, option):
        # Reaching into an expander that is still unfolding scrolls it, which closes the list.
        expect(self.page.locator("details[style*=overflow]")).to_have_count(0)
        self.page.get_by_role("combobox", name=label).first.click()
        self.page.keyboard.type(option[:12])
        self.page.get_by_role("option", name=option).first.click()
        self.idle()

    def tab(self, name):
        open_tab(self.page, name)

    def unfold(self, title):
        """Open a closed section, of the sidebar or of the page."""
        self.page.locator("details:not([open]) > summary").filter(has_text=title).first.click()

    def tool(self, name):
        """Choose one of the tools that edit points."""
        opener = self.player.get_by_role("button", name="Edit points")
        if opener.get_attribute("aria-expanded") == "false":
            opener.click()
        self.press(name)

    def go(self, path):
        go_to(self.page, path)
        self.page.wait_for_timeout(300)
        self.idle()

    def upload(self, name, content):
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        with self.rerun():
            self.page.locator("input[type=file]").first.set_input_files(file)
        self.page.wait_for_timeout(300)
        self.idle()

    def paste(self, text):
        """Paste into the page's text box, and leave it. `fill` would type each line, slowly."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        (box := self.page.locator("textarea")).click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        box.press("Control+a")
        box.press("Control+v")
        with self.rerun():
            self.press("Check")

    def download(self, action):
        with self.page.expect_download() as started:
            action()
        return started.value.path().read_bytes()

    def seek(self, frame):
        self.player.locator(".cf-scrubber").fill(str(frame))
        expect(self.player).to_have_attribute("data-step", str(frame))
        expect(self.page.locator(".cf-moving")).to_have_count(0)

    def pixel(self, panel, x, y):
        """Where a place in a panel's data is on the screen."""
        return self.page.locator(".cf-plot").nth(panel).evaluate(PIXEL, [x, y])

    def click(self, panel, x, y):
        self.page.mouse.click(*self.pixel(panel, x, y))

    def drag(self, panel, start, end):
        self.page.mouse.move(*self.pixel(panel, *start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(panel, *end), steps=12)
        self.page.mouse.up()

    def traces(self, panel):
        return self.page.locator(".cf-plot").nth(panel).evaluate("plot => plot.data")

    def marks(self, panel, gesture):
        """The place of each mark that takes this gesture, by its id."""
        return {
            mark: (x, y)
            for trace in self.traces(panel)
            if gesture in trace.get("meta", {}).values()
            for mark, x, y in zip(trace["customdata"], trace["x"], trace["y"], strict=True)
        }


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def tab(browser):
    """Having compiled Streamlit and Plotly before, a tab opens a page in half the time."""
    return browser.new_page(viewport=PROJECTOR)


@pytest.fixture(scope="session")
def slow_url(server):
    """The same server, with 300 ms for each round trip."""
    with delayed(server.port, 0.3) as proxy:
        yield proxy.url


@pytest.fixture
def tabs(browser, server):
    """Opens an address in one more tab of one browser."""
    visitors = []

    def new_tab(address, url=server.url):
        visitors.append(Visitor(profile.new_page(), url))
        return visitors[-1].open(address) if address is not None else visitors[-1]

    with browser.new_context(viewport=PROJECTOR) as profile:
        yield new_tab
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visit(browser, server, tab):
    """Opens an address in a new session. A second visitor, or an unusual one, has a new profile."""
    visitors = []

    def visit(address, url=server.url, fresh=False, **options):
        if fresh or visitors or url != server.url or options.keys() - MEDIA.keys():
            page = browser.new_page(**{"viewport": PROJECTOR} | options)
        else:
            (page := tab).emulate_media(**MEDIA | options)
        visitors.append(Visitor(page, url))
        return visitors[-1].open(address) if address is not None else visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.leave() if visitor.page is tab else visitor.page.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
