"""The model follows the finger, in a real browser."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from devtools.server import serving

AXES = "plots => plots.map(p => [p._fullLayout.xaxis.range, p._fullLayout.yaxis.range])"
# The fitted line as it is on screen, patched or not, in the units of the data.
LINE = """plot => {
    const { uid } = plot.data.find((t) => t.mode === "lines" && t.line.width >= 3);
    const d = plot.querySelector(`.trace${uid} .js-line`).getAttribute("d");
    const { xaxis, yaxis } = plot._fullLayout;
    return d.slice(1).split("L").map((p) => p.split(",")).map(
        ([x, y]) => [xaxis.p2c(+x), yaxis.p2c(+y)]);
}"""


def axes(user):
    return user.page.locator(".cf-plot").evaluate_all(AXES)


def shows_least_squares(user, points):
    x, y = np.transpose(user.page.locator(".cf-plot").first.evaluate(LINE))
    return np.allclose(y, np.polyval(np.polyfit(*np.transpose(points), 1), x), atol=0.15)


def dial(user, name):
    return user.player.get_by_role("slider", name=name)


def type_in(user, name, text):
    box = user.player.get_by_role("textbox", name=name)
    box.fill(text)
    box.press("Enter")


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_the_line_follows_a_point_that_is_still_held(visit, by):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    user = visit("linear", **phone if by == "touch" else {})
    mouse, cdp = user.page.mouse, user.page.context.new_cdp_session(user.page)

    def finger(kind, *place):
        if by == "touch":
            points = [{"x": place[0], "y": place[1]}] if place else []
            return cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        if place:
            mouse.move(*place)
        return {"touchStart": mouse.down, "touchEnd": mouse.up}.get(kind, int)()

    points, before, runs = user.marks(0, "move"), axes(user), user.runs
    row = min(points, key=lambda row: points[row][1])
    finger("touchStart", *user.pixel(0, *points[row]))
    for place in ((0.7, 190), (1.9, 80)):
        finger("touchMove", *user.pixel(0, *place))
        user.until(lambda p=place: shows_least_squares(user, [*(points | {row: p}).values()]))
    assert not shows_least_squares(user, [*points.values()])
    assert (axes(user), user.runs, "edits" in user.query) == (before, runs, False)
    with user.rerun():
        finger("touchEnd")
    assert user.query["edits"].count("move") == 1


def test_a_point_held_past_the_edge_widens_no_axis(visit):
    user = visit("logistic")
    before, place = axes(user), user.marks(0, "move")[1]
    x, y = user.pixel(0, before[0][0][1], place[1])
    user.page.mouse.move(*user.pixel(0, *place))
    user.page.mouse.down()
    for step in range(12):
        user.page.mouse.move(x + 110, y + step)
        user.page.wait_for_timeout(40)
    assert axes(user) == before
    with user.rerun():
        user.page.mouse.up()
    user.until(lambda: user.marks(0, "move")[1][0] == pytest.approx(before[0][0][1], abs=2e-4))
    assert axes(user)[0] == before[0]


def test_a_dial_takes_keys_and_a_typed_value_and_back_undoes_each(visit):
    user = visit("linear?rate=0.2")
    assert not user.page.get_by_test_id("stSidebar").get_by_text("Learning rate").count()
    with user.rerun():
        dial(user, "Learning rate α").press("ArrowRight")
    assert user.query["rate"] == "0.3"
    with user.rerun():
        type_in(user, "Learning rate", "0.7177")
    assert user.query["rate"] == "0.7177"
    user.press("Show the numbers")
    expect(user.player.locator(".cf-formula")).to_contain_text("0.7177")
    for text, message in (
        ("fast", "not a number"),
        ("-1", "takes a number from"),
        ("1,000", "That comma"),
        ("1e20", "too large"),
    ):
        type_in(user, "Learning rate", text)
        user.sees(message)
    assert user.query["rate"] == "0.7177"
    user.page.go_back()
    expect(user.player.get_by_role("textbox", name="Learning rate")).to_have_value("0.3")


def test_a_dial_turned_in_mid_play_keeps_the_frame_and_plays_on_while_presenting(visit):
    user = visit("linear?rate=0.2&step=40")
    (share := user.player.locator(".cf-menu summary")).click()
    user.player.get_by_role("combobox", name="Speed").select_option(index=0)
    share.click()
    user.press("Play")
    user.player.get_by_text("Share").click()
    user.press("Present")
    dial(user, "Learning rate").press("ArrowLeft")
    user.until(lambda: user.query.get("rate") != "0.2")
    frame = int(user.player.get_attribute("data-step"))
    assert 38 <= frame < 99
    user.until(lambda: int(user.player.get_attribute("data-step")) > frame)
    expect(user.player).to_have_class(re.compile("cf-presenting"))


def test_a_ghost_stays_in_every_panel(visit):
    def ghosts():
        return [[t["y"] for t in user.traces(i) if t.get("opacity") == 0.3] for i in range(3)]

    user = visit("linear")
    user.player.get_by_text("Share").click()
    user.press("Keep this run for comparison")
    pinned = ghosts()
    assert all(pinned)
    user.tool("Add")
    user.click(0, 1.8, 60)
    user.until(lambda: len(user.marks(0, "move")) == 51)
    assert ghosts() == pinned
    user.choose("Solver", "Newton")
    user.sees("step 1 of 1")
    assert ghosts() == pinned


def test_after_a_restart_the_last_gesture_is_sent_again(visit):
    with serving() as first:
        user = visit("linear?l2=0.01", first.url)
        user.tool("Add")
    user.sees("The connection to the server is lost")
    user.click(0, 1.8, 60)
    with serving(port=first.port):
        user.until(lambda: len(user.marks(0, "move")) == 51 and "edits" in user.query)
        expect(user.player.get_by_role("status")).to_be_hidden()
        user.choose("Solver", "Newton")
        user.sees(re.compile("step 1 of 1"))
        assert (user.query["l2"], user.query["edits"].count("add")) == ("0.01", 1)
        user.page.goto("about:blank")
    down = re.compile("ERR_CONNECTION|when disconnected from server")
    user.faults[:] = [fault for fault in user.faults if not down.search(fault)]


def test_the_players_files_have_a_version_in_their_path(visit):
    loaded = visit("linear").page.evaluate("performance.getEntriesByType('resource')")
    ours = [entry["name"] for entry in loaded if re.search("/(player|plotly)/", entry["name"])]
    assert ours
    assert all(re.search(r"/assets/[0-9a-f]{10}/", name) for name in ours)


def test_a_long_run_is_not_started_anew_by_a_player_that_waits_for_it(visit):
    user, asked, holding = visit(None, fresh=True), [], []

    def relay(socket):
        def to_server(message):
            asked.append(BackMsg.FromString(message).HasField("rerun_script"))
            server.send(message)

        def to_browser(message):  # a held run is seen to begin, and no more
            status = ForwardMsg.FromString(message).session_status_changed
            if not holding or status.script_is_running:
                socket.send(message)

        (server := socket.connect_to_server()).on_message(to_browser)
        socket.on_message(to_server)

    user.page.route_web_socket("**/_stcore/stream", relay)
    user.page.clock.install()
    user.open("linear")
    holding.append(True)
    type_in(user, "Learning rate", "0.123")
    expect(user.page.locator("[data-test-script-state=running]")).to_be_attached()
    before = sum(asked)
    for _wait in range(3):
        user.page.clock.fast_forward(5_000)
        user.page.wait_for_timeout(200)
    assert sum(asked) == before, "Does connection/bridge.js still know when Streamlit is running?"


def test_a_player_that_fails_to_load_says_so(visit):
    user = visit(None, fresh=True)
    user.page.route("**/plotly/basic.js", lambda route: route.abort())
    user.page.goto(f"{user.url}/linear")
    user.sees("could not be loaded")
    user.page.goto("about:blank")
    user.faults.clear()
