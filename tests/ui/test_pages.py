import psutil
import pytest
from playwright.sync_api import expect

from devtools.server import APP, serving
from tests.strategies import PAGES

#: The first view of /code has nothing to play until a program's output is pasted.
MODEL_PAGES = [
    page + "?view=bugs" * (page == "code") for page in PAGES if page not in ("data", "lessons")
]


@pytest.mark.parametrize("address", MODEL_PAGES)
@pytest.mark.slow
def test_a_page_fits_a_projector_and_plays_and_typesets_its_mathematics(visit, address):
    user = visit(address, reduced_motion="reduce")
    box = user.player.bounding_box()
    assert box["y"] + box["height"] <= 768
    assert user.page.locator(".cf-panel").first.bounding_box()["height"] >= 400
    sizes = user.player.locator("svg text").evaluate_all(
        "nodes => nodes.map(node => parseFloat(getComputedStyle(node).fontSize))"
    )
    assert min(sizes) >= 13
    user.seek(0)
    user.press("Play")
    expect(user.player).not_to_have_attribute("data-step", "0")
    if not address:
        return
    user.seek(0)
    user.tab("The mathematics")
    expect(user.page.get_by_role("tabpanel").locator(".katex").first).to_be_visible()
    assert user.page.locator(".katex-error").count() == 0


def test_the_first_screen_moves_by_itself_and_leads_everywhere(visit):
    user = visit("")
    expect(user.player).not_to_have_attribute("data-step", "0")
    cards = user.page.locator("[class*=st-key-cards] a")
    expect(cards).to_have_count(len(PAGES) - 1)
    cards.filter(has_text="Linear").first.click()
    user.sees("exact solution")


@pytest.mark.parametrize("page", ["", "lessons", "linear"])
def test_a_phone_reaches_the_last_page_of_the_navigation_from_any_page(visit, page):
    user = visit(page, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    user.page.get_by_test_id("stExpandSidebarButton").tap()
    user.page.get_by_test_id("stSidebarCollapseButton").tap(trial=True)  # Nothing covers it.
    user.page.get_by_test_id("stSidebarNav").get_by_role("link", name="Your code").tap()
    user.sees("Is your program right?")


def test_the_first_visitor_of_a_server_may_begin_with_an_upload(visit):
    with serving() as fresh:
        user = visit("data", fresh.url)
        user.upload("line.csv", "x,y\n" + "".join(f"{x},{x * x}\n" for x in range(12)))
        user.sees("12 rows")
        user.page.close()


def test_a_cold_deep_link_works_under_a_sub_path_on_loopback_only(visit):
    with serving(APP, "--server.baseUrlPath=course/ml") as fresh:
        user = visit("course/ml/logistic?solver=newton", fresh.url)
        user.sees("Where is the boundary?")
        user.sees("converged")
        with user.page.expect_websocket(
            lambda s: "/course/ml/_stcore/stream?live=" in s.url
        ) as opened:
            user.page.reload()
        with opened.value.expect_event("framereceived"):
            user.page.get_by_role("slider", name="L2 penalty").press("ArrowRight")
        listening = [c for c in psutil.Process(fresh.pid).net_connections() if c.status == "LISTEN"]
        assert {c.laddr.ip for c in listening} == {"127.0.0.1"}
        user.page.close()


def test_figures_follow_the_dark_theme(visit):
    user = visit("gda", color_scheme="dark")
    layout = user.page.locator(".cf-plot").first.evaluate("plot => plot.layout")
    assert layout["paper_bgcolor"] == "rgb(18, 23, 29)"
    assert layout["font"]["color"] == "rgb(237, 235, 232)"


def test_the_chosen_data_follows_and_a_page_that_cannot_use_it_says_why(visit):
    user = visit("logistic")
    user.choose("Data", "Moons")
    user.go("gda")
    assert user.query["data"] == "moons"
    user.go("linear")
    user.sees("This page predicts a number")
    user.press("Open the example: Houses")
    user.sees("converged")


def test_a_mangled_link_says_what_was_ignored(visit):
    user = visit("linear?solver=newton&rate=fast&steps=999999999")
    user.sees("“rate=fast”, “steps=999999999”")
    assert user.query == {"v": "2", "solver": "newton", "lang": "en"}


def test_a_click_decodes_that_point(visit):
    user = visit("multiclass")
    user.click(0, -3.6, -3)
    user.sees("column 7 of 7: “C4” wins")


def test_back_retraces_each_action_and_never_mixes_two_pages_settings(visit):
    user = visit("gda")
    user.go("linear")
    user.choose("Solver", "Momentum")
    user.until(lambda: "solver" in user.query)
    user.go("lessons")
    user.page.locator("[class*=st-key-cards] button").nth(2).click()
    user.sees("Reveal")
    user.until(lambda: "/linear" in user.page.url)
    for address in ("lessons?v=2", "linear?v=2&solver=momentum", "linear?v=2", "gda?v=2"):
        with user.rerun():
            user.page.go_back()
        assert user.page.url == f"{user.url}/{address}&lang=en"
