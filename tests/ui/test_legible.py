"""No view has text that is cut off or covered, on a projector or a phone, in either language."""

from pathlib import Path

import pytest

from chalkfit.topics.catalog import TOPICS

pytestmark = pytest.mark.slow

FAULTS = (Path(__file__).parent / "faults.js").read_text("utf-8").strip().removesuffix(";")
SCREENS = {"projector": {"width": 1366, "height": 768}, "phone": {"width": 390, "height": 844}}


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("page", [page for page, t in TOPICS.items() if t.glossary])
def test_no_text_is_cut_or_covered(visit, page, screen):
    user, faults = visit(page, viewport=SCREENS[screen], reduced_motion="reduce"), []
    for language in ("zh", "en"):
        for view in TOPICS[page].views:
            user.follow(f"v=1&view={view}&lang={language}")
            last = int(user.player.get_attribute("data-steps")) - 1
            for frame in (last // 2, last):
                if last:
                    user.seek(frame)
                faults += [f"{view}, {language}: {f}" for f in user.page.evaluate(FAULTS)]
    assert [*dict.fromkeys(faults)] == []


def test_the_check_finds_what_it_looks_for(visit):
    user = visit("linear")
    user.page.add_style_tag(content=".cf-plot text {font-size: 60px !important}")
    user.page.add_style_tag(content=".cf-label {width: 30px !important; white-space: pre}")
    found = "\n".join(user.page.evaluate(FAULTS))
    assert all(kind in found for kind in ("cut: step 996", "cut: The loss", " over "))
