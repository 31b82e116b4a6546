import re

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from chalkfit.topics.catalog import TOPICS
from tests.strategies import PAGES


@pytest.mark.parametrize("page", [page for page, topic in TOPICS.items() if len(topic.views) > 1])
def test_every_view_is_one_click_away_and_scrubs(visit, page):
    user = visit(page)
    views = TOPICS[page].views
    buttons = user.page.get_by_role("radiogroup", name="View").get_by_role("radio")
    expect(buttons).to_have_count(len(views))
    for i, view in enumerate(views):
        buttons.nth(i).click()
        user.until(lambda view=view: user.query.get("view", PAGES[page]().view) == view)
        if (frames := int(user.player.get_attribute("data-steps"))) > 1:
            user.seek(frames // 2)
            user.seek(0)
        box = user.player.bounding_box()
        assert box["y"] + box["height"] <= 768, view
        assert "NaN" not in user.player.inner_text()


def test_dragging_a_handle_changes_your_loss(visit):
    user = visit("linear?view=hand")
    before = user.player.locator(".cf-label").inner_text()
    x, y = user.marks(0, "handle")[1]
    user.drag(0, (x, y), (x, 176))
    expect(user.player.locator(".cf-label")).not_to_have_text(before)
    user.until(
        lambda: float(user.query.get("hand", "0_0").split("_")[1]) == pytest.approx(176, abs=2)
    )


def test_labels_return_after_scrubbing_back(visit):
    user = visit("optimizers?view=tangents")
    user.seek(4)
    labels = user.page.locator(".cf-plot").nth(2).locator(".textpoint text")
    expect(labels.filter(has_text=re.compile(r"\d"))).to_have_count(5)


def test_a_family_brings_data_that_it_can_take(visit):
    user = visit("glm?view=fit")
    user.choose("Family", "Bernoulli")
    user.until(lambda: user.query.get("data") == "exams")
    user.sees("converged")


def test_the_surface_gives_way_to_contours_without_webgl(visit):
    user = visit("linear?surface=1", fresh=True)
    user.until(lambda: user.page.locator(".cf-plot canvas").count())
    assert user.traces(1)[0]["type"] == "surface"
    user.page.add_init_script(
        """const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind) {
            return kind === "2d" ? getContext.call(this, kind) : null;
        }"""
    )
    user.open("linear?surface=1").sees("No WebGL here")


def test_the_surface_comes_with_the_next_scene_if_its_script_did_not_arrive(visit):
    user = visit(None, fresh=True)
    user.page.route("**/plotly/full.js", lambda route: route.abort(), times=1)
    user.open("linear?surface=1").until(lambda: user.faults)
    assert "ERR_FAILED" in user.faults.pop()
    assert user.traces(1)[0].get("type") != "surface"
    user.page.get_by_role("slider", name="L2 penalty").press("ArrowRight")
    user.page.wait_for_function(
        "document.querySelectorAll('.cf-plot')[1]?.data?.[0].type === 'surface'"
    )


def test_controls_keep_their_values_through_a_refusal(visit):
    user = visit("logistic")
    for name in ("Moons", "Houses", "Moons"):
        user.choose("Data", name)
    expect(user.page.get_by_test_id("stMultiSelect").first).to_contain_text("x₂")


def test_undoing_a_zoom_does_not_set_the_start(visit):
    user = visit("linear")
    user.drag(1, (-20, 120), (60, 40))
    user.page.wait_for_timeout(600)
    user.page.mouse.dblclick(*user.pixel(1, 20, 80), delay=30)
    user.page.wait_for_timeout(1500)
    assert "start" not in user.query


def test_controls_are_right_though_the_run_that_set_them_never_arrived(visit):
    def relay(socket):
        def to_browser(raw):
            message = ForwardMsg.FromString(raw)
            for _kind, widget in message.delta.new_element.ListFields():
                if getattr(widget, "set_value", False):
                    widget.set_value = False
            socket.send(message.SerializeToString())

        socket.connect_to_server().on_message(to_browser)

    user = visit(None, fresh=True)
    user.page.route_web_socket("**/_stcore/stream", relay)
    user.open("logistic?data=penguins&solver=newton&features=4_5")
    expect(user.page.get_by_role("combobox", name="Solver")).to_have_value(re.compile("Newton"))
    with user.rerun():
        user.tab("Statistics")
    chosen = {name: user.query[name] for name in ("data", "solver", "features")}
    assert chosen == {"data": "penguins", "solver": "newton", "features": "4_5"}
