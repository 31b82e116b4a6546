"""Reload, Back and Copy link give the same picture."""

import io

import pandas as pd
import pytest

pytestmark = pytest.mark.slow


def ranges(user, panel):
    found = "plot => [...plot._fullLayout.xaxis.range, ...plot._fullLayout.yaxis.range]"
    return user.page.locator(".cf-plot").nth(panel).evaluate(found)


def reload(user):
    user.page.reload()
    user.idle()


def test_the_frame_and_the_zoom_survive_a_reload_and_add_nothing_to_the_history(visit):
    user = visit("linear?step=3", permissions=["clipboard-read", "clipboard-write"])
    entries, whole = user.page.evaluate("history.length"), ranges(user, 0)
    reload(user)
    user.sees("step 3 of 996")
    user.press("Step forward")
    user.until(lambda: user.query.get("step") == "4")
    user.drag(0, (0.9, 185), (1.45, 20))
    user.until(lambda: "zoom" in user.query)
    zoomed = ranges(user, 0)
    assert zoomed == pytest.approx([0.9, 1.45, 20, 185], rel=0.05)
    user.player.locator(".cf-menu summary").click()
    user.press("Copy link")
    user.sees("The link is copied")
    assert user.page.evaluate("navigator.clipboard.readText()") == user.page.url
    reload(user)
    user.sees("step 4 of 996")
    assert ranges(user, 0) == pytest.approx(zoomed, rel=1e-3)
    user.page.mouse.dblclick(*user.pixel(0, 1.4, 40), delay=30)
    user.until(lambda: "zoom" not in user.query)
    assert ranges(user, 0) == whole
    assert user.page.evaluate("history.length") == entries


def test_back_and_forward_return_to_each_addresss_own_frame(visit):
    user = visit("linear")
    user.seek(5)
    user.choose("Solver", "Momentum")
    user.until(lambda: user.query.items() >= {("solver", "momentum"), ("step", "5")})
    user.seek(9)
    for move, label in (
        (user.page.go_back, "step 5 of 996"),
        (user.page.go_forward, "step 9 of 1"),
    ):
        move()
        user.sees(label)


def test_the_first_back_after_opening_a_link_leaves_it(visit):
    user = visit(None, fresh=True)
    user.page.goto(before := f"{user.url}/_stcore/health")
    user.open("linear?solver=newton&step=0")
    assert user.query == {"v": "2", "solver": "newton", "lang": "en", "step": "0"}
    with user.rerun():
        user.tab("Code")
    user.page.go_back()
    assert user.page.url == before


def test_english_stays_english_in_a_chinese_browser(visit):
    user = visit("gda", locale="zh-CN")
    user.press("English")
    user.until(lambda: user.query["lang"] == "en")
    reload(user)
    user.sees("What if each class is a Gaussian?")
    user.page.go_back()
    user.sees("如果每个类别都是高斯分布呢？")


def test_the_threshold_reaches_the_download_and_survives_a_reload(visit):
    user = visit("logistic?view=threshold")
    user.seek(79)
    user.tab("Export")
    user.sees("threshold of 0.80")
    table = pd.read_csv(io.BytesIO(user.download(lambda: user.press("Predictions (CSV)"))))
    _, false_positives, _, true_positives = map(int, user.traces(1)[-1]["text"])
    assert (table["prediction"] == "good").sum() == false_positives + true_positives == 29
    assert user.query["threshold"] == "0.8"
    reload(user)
    user.sees("threshold 0.80")


def test_the_results_follow_the_prior(visit):
    user = visit("gda?view=bayes")
    user.tab("Results")
    user.seek(44)
    user.sees("For this frame: p(good) = 0.88.")
    assert float(user.page.locator(".cf-sheet td").last.inner_text()) == pytest.approx(
        float(user.player.locator("[data-slot]").last.inner_text()), abs=1e-4
    )


def test_the_zoom_survives_a_change_of_language(visit):
    user = visit("logistic?zoom=0_0.9_0.95_8_11")
    user.press("中文")
    user.sees("播放")
    user.idle()
    assert (ranges(user, 0), user.query["zoom"]) == ([0.9, 0.95, 8, 11], "0_0.9_0.95_8_11")


def test_a_views_own_example_does_not_follow_the_user(visit):
    user = visit("naive-bayes?view=text&data=mail")
    user.go("multiclass")
    user.sees("wins")
