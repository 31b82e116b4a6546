"""Every page in a real browser, with random settings and data. CHALKFIT_DRIVES sets how many."""

import os
import random
import re
from functools import partial
from urllib.parse import urlencode

import pytest
from hypothesis import Phase, given, settings

from algorithms.findings import Refusal
from chalkfit.data.builtin.catalog import SETS
from chalkfit.settings.codec import encode
from devtools.clicks import unfold_tabs
from devtools.scenes import address_at
from tests.strategies import PAGES, some_settings
from tests.walks import outcome_at

pytestmark = pytest.mark.slow

DRIVES = int(os.environ.get("CHALKFIT_DRIVES", "4"))

# How many marks each figure shows inside its own box. A 3D figure is one canvas.
MARKS = """plots => plots.map((plot) => {
  const box = plot.getBoundingClientRect();
  const marks = plot.querySelectorAll(".trace path, .trace text, .hm image, .gl-container canvas");
  return [...marks].map((mark) => mark.getBoundingClientRect()).filter((mark) =>
    mark.width + mark.height > 0 && mark.right > box.left && mark.left < box.right &&
    mark.bottom > box.top && mark.top < box.bottom).length;
})"""


def random_links(page, luck):
    drawn = []

    @settings(max_examples=5 * DRIVES, phases=[Phase.generate])
    @given(some_settings(PAGES[page], quick=True))
    def draw(chosen):
        data = luck.choice([PAGES[page].data.id, luck.choice(sorted(SETS))])
        drawn.append(urlencode(encode(chosen.with_values(data=data, course="", lesson=""))))

    draw()
    return luck.sample(drawn, DRIVES)


@pytest.mark.parametrize("page", [page for page in PAGES if page != "lessons"])
def test_random_settings_give_a_picture_or_a_reason(visit, page):
    user, luck = visit(page, reduced_motion="reduce"), random.Random(page)
    for link in random_links(page, luck):
        print(f"/{page}?{link}")
        user.follow(f"{link}&lang=en")
        if user.player.count():
            if (frames := int(user.player.get_attribute("data-steps"))) > 1:
                assert user.page.locator(".cf-plot").first.evaluate_all(MARKS)[0]
                user.seek(luck.randrange(frames))
            marks = user.page.locator(".cf-plot").evaluate_all(MARKS)
            assert marks
            assert all(marks)
        elif page != "data":
            assert user.page.locator(".cf-message").first.inner_text()
        if user.page.locator("[class*=st-key-details]").count():
            unfold_tabs(user.page)
            user.idle()
            tabs = user.page.get_by_role("tab").all()
            with user.rerun():
                luck.choice([t for t in tabs if t.get_attribute("aria-selected") != "true"]).click()
        text = user.page.get_by_test_id("stMain").inner_text()
        assert not re.search(r"\b(NaN|nan|undefined|Traceback)\b", text)
        assert user.page.locator(".katex-error").count() == 0
        assert user.faults == []


@pytest.mark.parametrize("page", ["linear", "gda", "validation"])
def test_random_clicks_with_back_and_reload_always_show_what_the_address_says(visit, page):
    user, luck = visit(page, reduced_motion="reduce"), random.Random(page)

    def settled():
        """The player says what Python says, in this process, at the address in the bar."""
        address = address_at(user.page.evaluate("location.href"))
        if isinstance(outcome := outcome_at(address), Refusal):
            return user.page.locator(".cf-message").count() and not user.player.count()
        said = outcome.scene.narration[outcome.scene.timeline.frame_at(address.frame)]
        return said in user.page.locator(".cf-narration").all_inner_texts()

    def pick(locator):
        return (found := locator.locator("visible=true").all()) and luck.choice(found)

    def turn_a_dial():
        if dial := pick(user.player.locator(".cf-dial [type=range]")):
            dial.press(luck.choice(["ArrowLeft", "ArrowRight"]))

    def click(selector):
        if control := pick(user.page.locator(selector)):
            control.click()

    def drag_a_point():
        if user.player.count() and (points := [*user.marks(0, "move").values()]):
            user.drag(0, luck.choice(points), luck.choice(points))

    def back():
        if user.page.evaluate("navigation.canGoBack") and user.query != first:
            user.page.evaluate("history.back()")

    actions = [
        turn_a_dial, drag_a_point, back, user.page.reload,
        partial(click, "[data-testid=stMain] [role=radio]"),
        partial(click, ".cf-transport :is(.cf-back, .cf-forward):enabled"),
        partial(click, "[class*=st-key-remedy] button, .cf-tools button:enabled:text('Undo')"),
    ]  # fmt: skip
    first, seen = user.query, set()
    for action in luck.sample(actions * 2, 14):
        action()
        user.page.wait_for_timeout(400)
        user.until(settled)
        seen.add(user.page.url)
    assert len(seen) > 3
