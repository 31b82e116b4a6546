"""Every page in a real browser, with random settings and data. CHALKFIT_DRIVES sets how many."""

import os
import random
import re
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from hypothesis import Phase, given, settings

from chalkfit.data.catalog import SETS
from chalkfit.settings.codec import encode
from tests.strategies import PAGES, some_settings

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
        data = luck.choice([PAGES[page]().data, luck.choice(sorted(SETS))])
        drawn.append(urlencode(encode(replace(chosen, data=data, course="", lesson=""))))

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
        if tabs := user.page.get_by_role("tab").all():
            with user.rerun():
                luck.choice([t for t in tabs if t.get_attribute("aria-selected") != "true"]).click()
        text = user.page.get_by_test_id("stMain").inner_text()
        assert not re.search(r"\b(NaN|nan|undefined|Traceback)\b", text)
        assert user.page.locator(".katex-error").count() == 0
        assert user.faults == []
