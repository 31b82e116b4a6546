"""Serving a classroom's network. Streamlit's requests to the internet are replaced by a mock."""

import gzip
import io
import json
import sys
from urllib.request import Request, urlopen

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from websockets.exceptions import InvalidHandshake
from websockets.sync.client import connect

from chalkfit.server import network
from chalkfit.server.routes import assets
from devtools.browser import installed
from devtools.server import ROOT, serving
from tests.ui.test_classroom import menu
from tests.ui.test_live_class import start_class
from tests.visitors import PROJECTOR, Visitor

SCHOOL = ["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"]
MOCKED = """
import sys, requests
from streamlit import net_util
from streamlit.web.cli import main

def request(self, method, url, **options):
    print("REQUESTED", url, flush=True)
    raise requests.ConnectionError

requests.Session.request = request
net_util.get_internal_ip = lambda: "192.0.2.7"
assert net_util.get_external_ip() is None, "Streamlit has changed: see network.py"
print("CONTROL DONE", flush=True)
main(["run", *sys.argv[1:]])
"""


def test_the_public_address_is_never_looked_up_and_the_students_one_is_printed(visit):
    command = (sys.executable, "-c", MOCKED, str(ROOT / "app.py"))
    with serving(command, "--server.address=0.0.0.0") as server:
        user = visit("linear", server.url)
        stream = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        with pytest.raises(InvalidHandshake):
            connect(stream, origin="http://stranger.test", proxy=None)
        control, printed = server.log.read_text().split("CONTROL DONE")
        assert "REQUESTED" in control
        assert "REQUESTED" not in printed
        address = printed.split("For students: ")[1].split()[0]
        assert address.endswith(f":{server.port}/")
        assert address != f"{server.url}/"

        menu(user, "Copy link")
        assert user.player.get_by_label("Copy link").input_value().startswith(f"{address}linear?")
        user.press("Present")
        user.press("QR code")
        user.sees(address)
        [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(user.page.screenshot())))
        assert code.text == address
        user.page.keyboard.press("Escape")
        expect(user.page.get_by_role("dialog")).to_be_hidden()
        expect(user.page.locator(".cf-presenting")).to_be_visible()
        user.page.goto("about:blank")


def test_on_loopback_no_code_is_offered(visit):
    user = visit("linear")
    menu(user, "Present")
    expect(user.player.get_by_role("button", name="Leave")).to_be_visible()
    expect(user.player.get_by_role("button", name="QR code")).to_be_hidden()


def test_copying_over_plain_http(browser, server):
    school = browser.browser_type.launch(
        executable_path=installed(),
        args=SCHOOL,
    )
    user = Visitor(school.new_page(), f"http://school.test:{server.port}").open("linear?seed=3")
    assert not user.page.evaluate("isSecureContext")
    menu(user, "Copy link")
    user.sees("The link is copied.")
    user.page.set_content("<input autofocus>")
    user.page.locator("input").press("ControlOrMeta+v")
    assert user.page.locator("input").input_value().startswith(f"{user.url}/linear?v=2&seed=3")
    user.open("linear").tab("Code")
    user.page.get_by_test_id("stCode").hover()
    user.page.get_by_test_id("stCode").get_by_role("button").click()
    user.page.set_content("<textarea autofocus></textarea>")
    user.page.locator("textarea").press("ControlOrMeta+v")
    assert "import numpy" in user.page.locator("textarea").input_value()
    assert user.faults == []
    school.close()


def test_a_live_class_over_plain_http(browser, server):
    with browser.browser_type.launch(executable_path=installed(), args=SCHOOL) as school:
        teacher, phone = (
            Visitor(school.new_page(), f"http://school.test:{server.port}") for _ in "12"
        )
        teacher.open("linear?v=2&step=0&lesson=valley").press("Present")
        phone.page.goto(f"{phone.url}/join?room={start_class(teacher)}")
        assert not phone.page.evaluate("isSecureContext")
        phone.press("No, its path will turn")
        teacher.sees("1 here, 1 answered")
        assert teacher.faults + phone.faults == []


def test_over_plain_http_chrome_saves_a_course_under_its_own_rules(browser, server, tmp_path):
    """Playwright's own handling of downloads would let any file through."""
    (tmp_path / "Default").mkdir()
    preferences = {"download": {"default_directory": str(tmp_path / "saved")}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(preferences))
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=installed(), args=SCHOOL, viewport=PROJECTOR
    ) as school:
        user = Visitor(school.new_page(), f"http://school.test:{server.port}")
        school.new_cdp_session(user.page).send(
            "Browser.setDownloadBehavior", {"behavior": "default"}
        )
        user.open("lessons?course=mine").choose("Add a built-in lesson", "The normal equations")
        user.press("Save the course")
        user.until((saved := tmp_path / "saved" / "course.toml.txt").exists)
        user.upload(saved.name, saved.read_bytes())
        user.sees("Switch to the earlier draft")


@pytest.mark.parametrize(
    ("options", "seen_at", "address"),
    [
        ({"server.address": "127.0.0.1"}, "http://localhost:8501/gda", ""),
        ({"server.address": "10.1.2.3"}, "", "http://10.1.2.3:8501/"),
        ({"browser.serverAddress": "lab.test"}, "http://[::1]:8501", "http://lab.test:8501/"),
        ({}, "https://hub.test/user/li/proxy/8501/gda", "https://hub.test/user/li/proxy/8501/"),
        ({"server.baseUrlPath": "ml/"}, "https://lab.test/ml/gda", "https://lab.test/ml/"),
    ],
)
def test_the_address_for_students(monkeypatch, options, seen_at, address):
    usual = {"server.port": 8501, "server.baseUrlPath": "", "server.address": "0.0.0.0"}
    monkeypatch.setattr("streamlit.get_option", (usual | options).get)
    assert network.url_for_students(seen_at) == address


def test_scripts_may_be_kept_and_plotly_comes_compressed(server):
    def get(name, **headers):
        return urlopen(Request(f"{server.url}/{assets()}/{name}", headers=headers))

    plain, small = (
        get("plotly/full.js"),
        get("plotly/full.js", **{"Accept-Encoding": "gzip"}),
    )
    assert gzip.decompress(small.read()) == plain.read()
    for response in (plain, small, get("player/player.js")):
        assert "immutable" in response.headers["Cache-Control"]
