"""The narration and its terms, under a mouse, a keyboard and a finger."""

import re

import pytest
from playwright.sync_api import expect

from chalkfit.topics.catalog import TOPICS
from devtools.scenes import result_of

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
#: Each sentence that one play shows, and when.
WATCH = """async (node) => {
    const shown = [], root = node.closest("[data-player]");
    const note = () => shown.push([node.textContent, performance.now(), root.dataset.step]);
    new MutationObserver(note).observe(node, {childList: true});
    root.querySelector(".cf-play").click();
    while (root.querySelector(".cf-playing")) await new Promise(requestAnimationFrame);
    return shown;
}"""


def test_in_play_a_sentence_is_about_the_steps_on_screen_and_stands_long_enough(visit):
    user = visit("linear")
    *playing, last = user.player.locator(".cf-narration[aria-live=polite]").evaluate(WATCH)
    assert "This is the optimum" in last[0]
    steps = result_of("linear").scene.timeline.positions
    playing = [shown for shown in playing if not shown[0].startswith("Before any step")]
    assert 1 < len(playing) < 12  # of a hundred frames
    for text, _time, frame in playing:
        first, end = re.match(r"From step (\d+) to step (\d+)", text.replace(",", "")).groups()
        assert int(first) <= steps[int(frame)] <= int(end)
    assert playing[1][1] - playing[0][1] > 3_000


def test_a_symbol_has_its_marks_color_and_each_lights_the_other(visit):
    user = visit("linear?step=2")
    symbol = user.player.locator(".cf-formula [data-term=gradient]")
    [arrow] = [trace for trace in user.traces(1) if trace.get("legendgroup") == "gradient"]
    expect(symbol).to_have_css("--mark", arrow["line"]["color"])
    symbol.hover()
    expect(user.page.get_by_role("tooltip")).to_contain_text("rises fastest")
    expect(user.player.locator(".scatterlayer .cf-lit")).to_have_count(2)
    user.page.mouse.move(*user.pixel(1, arrow["x"][1], arrow["y"][1]))
    expect(user.page.get_by_role("tooltip")).to_be_hidden()
    expect(symbol).to_have_class(re.compile("cf-lit"))
    user.page.mouse.move(*user.pixel(1, -100, 0))
    expect(user.player.locator(".cf-lit")).to_have_count(0)


def test_a_tap_defines_a_term_and_two_fingers_zoom(visit):
    user = visit("logistic?lang=zh", **PHONE)
    user.player.locator(".cf-narration [data-term=loss]").tap()
    expect(user.page.get_by_role("tooltip")).to_contain_text("周志华")
    (x, y), finger = user.pixel(0, 0.93, 12.5), user.page.context.new_cdp_session(user.page)

    def pinch(*gaps):
        for kind, gap in zip(["touchStart", *["touchMove"] * (len(gaps) - 1)], gaps, strict=True):
            points = [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1)]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    span = "plot => plot.layout.xaxis.range[1] - plot.layout.xaxis.range[0]"
    whole = (plot := user.page.locator(".cf-plot").first).evaluate(span)
    user.page.clock.set_fixed_time(1e9)  # however quick, two fingers are no double click
    pinch(40, 60, 70, 80)
    user.idle()
    assert plot.evaluate(span) == pytest.approx(whole / 2, rel=0.02)
    assert "zoom" in user.query
    pinch(100, 60, 30)
    user.until(lambda: "zoom" not in user.query)
    assert "edits" not in user.query


@pytest.mark.parametrize("page", [page for page, topic in TOPICS.items() if topic.mathematics])
@pytest.mark.slow
def test_every_view_is_reached_and_worked_by_keyboard_alone(visit, page):
    user = visit(page, reduced_motion="reduce")
    keys, views = user.page.keyboard, [*TOPICS[page].views]
    focus = "(selector) => document.activeElement.matches(selector)"

    def tab_to(selector, key="Tab"):
        assert any(keys.press(key) or user.page.evaluate(focus, selector) for _ in range(80))

    tab_to("[data-testid=stMain] [role=radio]")
    for i, view in enumerate(views):
        wanted = f"[data-testid=stMain] [role=radio]:nth-of-type({i + 1})"
        assert any(user.page.evaluate(focus, wanted) or keys.press("ArrowRight") for _ in range(9))
        keys.press("Space")
        user.until(lambda view=view: user.query.get("view", TOPICS[page].settings().view) == view)
        tab_to(".cf-restart")
        keys.press("Enter")
        keys.press("ArrowRight")
        expect(user.player).to_have_attribute("data-step", "1")
        expect(user.page.locator(".cf-moving")).to_have_count(0)
        if user.player.locator("[data-term]").count():
            tab_to("[data-term]")
            expect(user.page.get_by_role("tooltip")).to_be_visible()
        tab_to("[data-testid=stMain] [role=radio]", "Shift+Tab")


def test_the_first_way_out_of_an_error_keeps_what_was_made(visit):
    user = visit("multiclass?view=design&code=edited&matrix=pn_pn_np_nn&ask=Why")
    user.page.get_by_role("radio", name="Decode").click()
    user.sees("have the same code word")
    user.page.get_by_test_id("stBaseButton-primary").click()
    user.until(lambda: user.query.get("view") == "design")
    assert (user.query["matrix"], user.query["ask"]) == ("pn_pn_np_nn", "Why")


def test_undo_outlives_the_last_point_of_a_class(visit):
    data = result_of("logistic?data=blobs&size=10").data
    edits = "~".join(f"remove_{row}" for row in data.rows[data.y == 1])
    user = visit(f"logistic?data=blobs&size=10&edits={edits}")
    user.sees("at least 2 classes")
    user.press("Undo")
    user.until(lambda: user.query["edits"] == edits.rpartition("~")[0])
    expect(user.player).to_be_visible()
