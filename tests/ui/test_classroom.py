from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.ui.test_upload import table

pytestmark = pytest.mark.slow


def menu(user, item):
    user.player.locator(".cf-menu summary").click()
    user.press(item)


def test_a_copied_link_restores_everything_in_a_fresh_browser(visit):
    query = {
        "solver": "momentum",
        "edits": "add_0_0_1.5_4_60",
        "seed": "3",
        "ask": "<b>Why</b> $x$?",
    }
    user = visit(f"linear?{urlencode(query)}", permissions=["clipboard-read", "clipboard-write"])
    user.seek(7)
    user.press("中文")
    user.sees("第 7 步")
    user.idle()
    menu(user, "复制链接")
    user.sees("链接已复制")
    link = user.page.evaluate("navigator.clipboard.readText()")
    student = visit(link.removeprefix(user.url + "/"))
    expect(student.player).to_have_attribute("data-step", "7")
    student.sees("<b>Why</b> $x$?")
    assert student.query == user.query
    assert (
        student.player.locator(".cf-formula").inner_text()
        == user.player.locator(".cf-formula").inner_text()
    )


def test_the_language_follows_the_browser(visit):
    visit("gda", locale="zh-CN").sees("如果每个类别都是高斯分布呢？")


def test_an_upload_cannot_be_linked_but_can_be_saved_and_opened(visit):
    user = visit("data")
    user.upload("mine.csv", table(["mine", "b", "y"]))
    user.go("logistic")
    user.choose("Solver", "Momentum")
    menu(user, "Copy link")
    user.sees("A link cannot carry an upload")
    user.tab("Export")
    saved = user.download(lambda: user.press("Save the experiment"))
    student = visit("lessons")
    for content, text in ((saved[:-9], "This file is damaged"), (saved, "converged")):
        file = {"name": "e.json", "mimeType": "application/json", "buffer": content}
        student.page.locator("input[type=file]").set_input_files(file)
        student.sees(text)
    assert student.query == user.query | {"target": "2", "features": "0_1"}


def test_presenter_mode_follows_a_clicker(visit):
    user = visit("linear")
    user.seek(3)
    menu(user, "Present")
    expect(user.page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(user.player.locator(".xtitle").first).to_have_css("font-size", "21.56px")
    for key in ("PageDown", "PageDown", "PageUp"):
        user.page.keyboard.press(key)
    expect(user.player).to_have_attribute("data-step", "4")
    user.page.keyboard.press("Escape")
    expect(user.page.get_by_test_id("stSidebar")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_our_markup(visit, scheme):
    user = visit("linear?lesson=divergence&rate=0.8", color_scheme=scheme)
    user.player.locator(".cf-menu summary").click()
    found = (
        Axe()
        .run(user.page, context=".cf-player, .cf-title, .cf-message, .cf-note, .cf-sheet")
        .response
    )
    assert len(found["passes"]) > 5
    assert [
        (v["id"], v["nodes"][0]["html"])
        for v in found["violations"]
        if v["impact"] in ("serious", "critical")
    ] == []


def test_reduced_motion_starts_nothing_by_itself(visit):
    user = visit("", reduced_motion="reduce")
    user.page.wait_for_timeout(1200)
    expect(user.player).to_have_attribute("data-step", "0")


def test_a_phone_stacks_the_pictures_and_a_finger_drags_a_point(visit):
    user = visit("linear", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    first, second = (user.page.locator(".cf-panel").nth(i).bounding_box() for i in (0, 1))
    assert first["x"] + first["width"] <= 390
    assert second["y"] >= first["y"] + first["height"]
    x, y = user.pixel(0, *user.marks(0, "move")[1])
    finger = user.page.context.new_cdp_session(user.page)
    for kind, down in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchEnd", None)):
        points = [] if down is None else [{"x": x, "y": y + down}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    user.until(lambda: "move" in user.query.get("edits", ""))


def test_a_link_to_a_lesson_that_is_gone_says_so(visit):
    visit("linear?lesson=gone").sees("“lesson=gone”")
