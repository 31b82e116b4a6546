"""From lecture to marked homework."""

import io
import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from chalkfit.courses.built_in import built_in
from chalkfit.i18n import _, in_language
from devtools.server import serving
from tests.ui.test_classroom import menu
from tests.ui.test_legible import FAULTS

pytestmark = pytest.mark.slow

HANDWRITTEN = Path(__file__).parents[1] / "files" / "handwritten"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
#: The parts of the player that lie over its pictures, or off the screen.
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
COVERING = """player => {
  const stage = player.querySelector(".cf-stage").getBoundingClientRect();
  const parts = ".cf-strip, .cf-transport, .cf-toolbar, .cf-formula, .cf-findings";
  return [...player.querySelectorAll(parts)].filter((part) => {
    const { top, bottom, height } = part.getBoundingClientRect();
    return height && ((top < stage.bottom - 1 && bottom > stage.top + 1) || bottom > innerHeight);
  }).map((part) => part.className);
}"""


def write(user, label, text):
    with user.rerun():
        (box := user.page.get_by_role("textbox", name=label, exact=True)).fill(text)
        box.blur()


def press(user, name):
    with user.rerun():
        user.press(name)


def turn(user, dial, value):
    (box := user.player.get_by_role("textbox", name=dial)).fill(value)
    box.press("Enter")


def clicker(user, *presses):
    for key, seen in presses:
        user.page.keyboard.press(key)
        user.sees(seen)


def stages_of(lesson):
    """How many presses of Page Down lead from the question to the answer."""
    return 2 if lesson.has_picture else 1


@pytest.mark.parametrize("language", ["en", "zh"])
def test_page_down_alone_gives_the_whole_course(visit, language):
    user, faults = visit(f"lessons?lang={language}", viewport={"width": 1280, "height": 720}), []
    reveal = user.page.locator(".cf-reveal")

    def look(lesson):
        expect(user.page.locator(".cf-moving")).to_have_count(0)
        user.page.evaluate(TWO_FRAMES)  # the text took room from the figures
        found = user.player.evaluate(COVERING) + user.page.evaluate(FAULTS)
        faults.extend(f"{lesson.id}: {fault}" for fault in found)

    with in_language(language):
        user.press(_("Present"))
        lessons = built_in().lessons
        for number, lesson in enumerate(lessons, start=1):
            expect(user.page.locator(".cf-count")).to_have_text(f"{number}/{len(lessons)}")
            expect(user.page.locator(".cf-question")).to_be_visible()
            look(lesson)
            for _stage in range(stages_of(lesson)):
                expect(reveal).to_be_hidden()
                user.page.keyboard.press("PageDown")
            expect(reveal).to_be_visible()
            expect(reveal).not_to_contain_text(_("Fitting") + "…")
            if lesson.claims:
                user.sees(_("Confirmed by the numbers computed for this lesson."))
            assert user.page.evaluate("Boolean(document.fullscreenElement)")
            assert user.query["lesson"] == lesson.id
            look(lesson)
            user.page.keyboard.press("PageDown")
    assert faults == []


def test_a_reveal_over_other_settings_says_so_and_each_number_is_one_press_away(visit):
    user = visit("logistic?v=1&view=imbalance&rare=0.1&step=0&lesson=rare")
    user.press("Present")
    clicker(user, ("PageDown", "Pause"))
    turn(user, "Share of the rare class", "0.2")
    user.until(lambda: user.query["rare"] == "0.2")
    clicker(user, ("PageDown", "are for the lesson's own settings"))
    expect(user.player).not_to_contain_text("Confirmed")
    user.press("Restore the lesson's settings")
    user.sees("Confirmed")
    for asked, earlier in (
        ("What share of", "Guessing calls both"),
        ("will the AUC", "falls from"),
    ):
        clicker(user, ("PageUp", asked), ("PageUp", asked), ("PageUp", earlier))
    user.player.locator("[data-other=low]").first.click()
    user.sees("threshold 0.10")
    user.sees("the picture behind the marked number")


def test_a_finger_can_present_play_and_leave(visit):
    user = visit("linear?view=sweep&lesson=divergence", **PHONE)
    for name in ("Present", "Reveal", "Step forward", "Play"):
        user.player.get_by_role("button", name=name, exact=True).tap()
    user.sees("Confirmed")
    expect(user.player).to_have_attribute("data-step", re.compile(r"\d\d"))
    user.player.get_by_role("button", name="Leave").tap()
    expect(user.page.locator(".cf-title")).to_be_visible()


def test_two_tabs_add_to_one_draft_and_a_mistaken_file_changes_nothing(visit, browser, server):
    with browser.new_context() as profile:
        one, two = (type(visit(None))(profile.new_page(), server.url) for _tab in "12")
        one.open("lessons?course=mine").choose("Add a built-in lesson", "The normal equations")
        one.idle()
        menu(two.open("gda?view=bayes&step=3"), "Add to course")
        two.sees("as lesson 2")
        one.sees("2. Gaussian classes (GDA): Bayes' rule")
        one.upload(
            "c.toml", (HANDWRITTEN / "course.toml").read_text().replace("title =", "titel =")
        )
        one.sees("nearest valid name is “title”")
        press(one, "Move down")
        one.sees("2. The normal equations")
        press(one, "Remove")
        expect(one.page.locator(".st-key-outline button")).to_have_count(1)
        one.idle()
        one.page.reload()
        press(one, "Switch to the earlier draft")
        one.sees("2. The normal equations")
        assert one.faults + two.faults == []


def build(user):
    user.upload("rents.csv", (HANDWRITTEN / "rents.csv").read_bytes())
    user.go("linear")
    user.choose("Solver", "Momentum")
    turn(user, "Learning rate", "0.3")
    user.until(lambda: "rate" in user.query)
    user.seek(2)
    menu(user, "Add to course")
    user.press("Write its question")
    write(user, "Question", r"Is $\theta_1 > \frac{1}{2}$ in **our** town?")
    write(user, "Answer", "The slope is")
    user.choose("Quote a fact in the answer", "weight_1 = ")
    expect(user.page.locator(".cf-preview .katex")).to_be_visible()
    user.idle()

    menu(user.open("linear?v=1&view=sweep"), "Add to course")
    user.press("Write its question")
    write(user, "Question", "Above what rate does descent diverge?")
    write(user, "Answer", "Above {limit}, a secret.")
    with user.rerun():
        user.page.get_by_role("radio", name="Typed number").click()
    with user.rerun():
        user.page.get_by_text("Each student's id gives").click()
    with user.rerun():
        user.page.get_by_text("Show only the first picture").click()
    user.idle()

    menu(user.open("linear?v=1"), "Add to course")
    user.press("Write its question")
    write(user, "Question", "Make it converge in under 500 steps.")
    with user.rerun():
        user.page.get_by_role("radio", name="Goal").click()
    proposed = user.page.get_by_role("textbox", name="The goal: one condition to a line")
    expect(proposed).to_have_value(re.compile(r"^steps < \d+\nstop = converged$"))
    write(user, "The goal: one condition to a line", "stop = converged\nsteps < 500")
    user.choose("The settings that may change", "Learning rate α (rate)")
    user.page.keyboard.press("Escape")
    user.sees("Save the course")
    user.idle()


def lecture(user, slope):
    user.sees("in our town?")
    expect(user.player).to_have_attribute("data-step", "2")
    clicker(
        user, ("PageDown", "Pause"), ("PageDown", f"The slope is {slope:.4g}"),
        ("PageDown", "Above what rate"), ("PageUp", f"The slope is {slope:.4g}"),
    )  # fmt: skip


def homework(user, copy, student, number, rate):
    user.upload("homework.zip", copy)
    write(user, "Your student id", student)
    user.page.locator("[class*=st-key-cards] button").nth(1).click()
    user.sees("Type a number")
    limit = re.search(r"2/L = ([\d.]+\d)", user.player.inner_text())[1]
    turn(user, "Your answer", number or limit.replace(".", ","))
    user.sees(f"read as {number or limit}")
    turn(user, "Your answer", "two")
    user.sees("Your earlier answer is still kept")
    expect(user.player.get_by_role("button", name="Reveal")).to_be_hidden()
    user.press("Next")
    user.sees("must be under 500")
    turn(user, "Learning rate", rate)
    user.sees("kept as your answer" if rate == "0.5" else "now it is “diverged")
    if rate == "0.5":
        user.sees("This is the last exercise")
    user.idle()
    user.page.reload()
    user.press("All lessons")
    user.sees(f"{1 + (rate == '0.5')} of 2 exercises are answered")
    return limit, user.download(lambda: user.press("Download my answers"))


def test_a_typed_number_is_at_first_marked_against_the_fact_that_the_answer_quotes(visit):
    menu(user := visit("linear"), "Add to course")
    user.press("Write its question")
    write(user, "Answer", "It is {weight_1}.")
    with user.rerun():
        user.page.get_by_role("radio", name="Typed number").click()
    assert b'expect = "weight_1"' in user.download(lambda: user.press("Save the course"))


def test_the_whole_way(visit, tmp_path):
    rents = pd.read_csv(HANDWRITTEN / "rents.csv")
    slope, made = np.polyfit(rents["area"], rents["rent"], 1)[0], {}
    with serving() as first:
        build(teacher := visit("data", first.url))
        teacher.page.goto("about:blank")
    with serving(port=first.port) as second:
        teacher.open("lessons?course=mine").sees("3. Linear regression: Descent")
        made["course.zip"] = teacher.download(lambda: teacher.press("Save the course"))
        copy = teacher.download(lambda: teacher.press("The students' copy"))
        teacher.page.close()

        colleague = visit("lessons", second.url)
        colleague.upload("course.zip", made["course.zip"])
        colleague.sees("3. Linear regression: Descent")
        colleague.press("Present")
        lecture(colleague, slope)
        colleague.press("All lessons")
        page = colleague.download(lambda: colleague.press("Make one HTML file that plays offline"))

        limits = set()
        for student, number, rate in (("007", "", "0.5"), ("张三", "5", "0.9")):
            user = visit("lessons", second.url)
            limit, made[f"answers-{len(limits) + 1}.json"] = homework(
                user, copy, student, number, rate
            )
            limits.add(limit)
            user.page.close()
        assert len(limits) == 2

        colleague.page.get_by_text("Mark the answers").click()
        handed = {n: c for n, c in made.items() if "answers" in n} | {"torn.json": b"{"}
        colleague.page.locator("input[multiple]").set_input_files(
            [{"name": n, "mimeType": "text/plain", "buffer": c} for n, c in handed.items()]
        )
        colleague.sees("“torn.json” was not marked")
        marks = pd.read_csv(
            io.BytesIO(colleague.download(lambda: colleague.press("The marks (CSV)"))), dtype=str
        )
        assert marks.loc[:, :"total"].to_numpy().tolist() == [
            ["007", "1", "1", "2"],
            ["张三", "0", "0", "0"],
        ]
        colleague.page.close()

    (tmp_path / "course.html").write_bytes(page)
    viewer = visit(None, url="file:", offline=True)
    viewer.page.goto((tmp_path / "course.html").as_uri())
    lecture(viewer, slope)
    viewer.sees("It contains the plotted data")
    expect(viewer.page.locator(".cf-tools button").locator("visible=true")).to_have_count(0)
    expect(viewer.player.get_by_role("slider", name="Learning rate")).to_be_visible()
    assert b"a secret" not in page
    for name, content in (made | {"course-for-students.zip": copy}).items():
        (Path(os.environ.get("CHALKFIT_KEEP", tmp_path)) / name).write_bytes(content)
