"""A beginner's way through the lessons, and pages that do not overwhelm."""

import re

import pytest
from playwright.sync_api import expect

from chalkfit.courses.built_in import built_in
from chalkfit.courses.course import Course
from chalkfit.courses.handout import whole_course
from tests.ui.test_course import PHONE, press, turn, write

pytestmark = pytest.mark.slow

SMALL_PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
CONTROLS = """() => [...document.querySelectorAll("a, button, summary, select, textarea, input")]
  .filter((node) => node.checkVisibility({visibilityProperty: true}) && node.offsetWidth > 4)
  .filter((node) => !node.closest(".modebar, [aria-hidden=true]")).length"""


def test_predict_see_and_continue_where_i_was(visit):
    user = visit("")
    user.press(re.compile("New here"))
    user.sees("What price do the dots suggest?")
    user.idle()
    assert {trace["mode"] for trace in user.traces(0)} == {"markers"}
    expect(user.page.get_by_text("Results, the mathematics")).to_have_count(0)
    expect(user.page.get_by_test_id("stSidebar")).to_be_hidden()
    turn(user, "Your answer", "12345")
    user.sees("Not quite. You said 12345, and it is 158.9.")
    assert "lines" in {trace["mode"] for trace in user.traces(0)}
    user.press("Next: A line is two numbers")
    user.sees("What is the slope of this line?")
    user.idle()
    user.open("lessons").sees(f"1 of {len(built_in().lessons)} are done")
    user.press(re.compile("Continue:.* A line is two numbers"))
    turn(user, "Your answer", "23.5")
    user.sees("That is the intercept.")


def test_a_lesson_shows_only_its_own_dials_and_leads_on_to_all(visit):
    user = visit("linear?v=2&intercept=0&rate=0.1&step=0&lesson=descent")
    dials = user.player.locator(".cf-dial").locator("visible=true")
    expect(dials).to_have_count(0)
    user.press("They get shorter")
    user.sees("Right.")
    expect(dials).to_have_count(1)
    press(user, "Explore this with all controls")
    expect(dials).to_have_count(3)


def practice(user):
    """Make a known slip, and then answer rightly. Return the numbers of the question."""
    user.sees("What is the loss")
    numbers = user.player.locator(".cf-question b").all_inner_texts()
    squares = sum(float(text.replace("−", "-")) ** 2 for text in numbers)
    turn(user, "Your answer", f"{squares / 2}")
    user.sees("You forgot to divide by the number of rows.")
    user.press("Hint")
    user.sees("Square each one")
    turn(user, "Your answer", f"{squares:g}/6")
    user.sees(f"The squares add up to {squares:g}.")
    user.press("New numbers")
    return numbers


def test_practice_names_a_slip_and_has_new_numbers(visit):
    user = visit("slide?lesson=practice-loss", **PHONE)
    assert practice(user) != practice(user)


def test_predictions_and_practice_work_offline(visit, tmp_path):
    course = Course("Two", [built_in().lesson(id) for id in ("degree", "practice-loss")])
    (page := tmp_path / "course.html").write_text(whole_course(course), "utf-8")
    user = visit(None, url="file:", offline=True)
    user.page.goto(page.as_uri())
    user.sees("Which has the lowest validation error?")
    expect(user.page.locator(".cf-plot")).to_have_count(1)
    user.press("Degree 12")
    user.sees("Not quite.")
    expect(user.page.locator(".cf-plot")).to_have_count(2)
    user.press("Next")
    practice(user)


def test_built_in_homework_judges_an_answer_and_then_shows_the_results(visit):
    user = visit("lessons?course=cs229")
    write(user, "Your student id", "s1")
    user.page.locator("[class*=st-key-cards] button").first.click()
    user.sees("What is its slope")
    small, large = map(float, user.player.locator(".cf-question b").all_inner_texts())
    turn(user, "Your answer", "12345")
    user.sees("Not quite. It is too high.")
    expect(user.page.get_by_text("Results, the mathematics")).to_have_count(0)
    turn(user, "Your answer", f"{(large - small) / 0.9:.2f}")
    user.sees("Right. Kept")
    user.sees("Results, the mathematics")


def test_a_teacher_writes_a_question_with_choices_on_a_text_slide(visit):
    user = visit("lessons?course=mine")
    press(user, "Add a text slide")
    write(user, "Question", "Is J convex?")
    with user.rerun():
        user.page.get_by_role("radio", name="Choices").click()
    write(user, "The choices: one to a line", "Never\nAlways\nSometimes")
    user.choose("The right answer", "2: Always")
    write(user, "Hint", "Think of a bowl.")
    user.press("Present")
    user.press("Hint")
    user.sees("Think of a bowl.")
    user.press("Always")
    user.sees("Right.")


@pytest.mark.parametrize(
    ("start", "query", "definition", "view"),
    [
        ("gda?lang=en", "overfitting", "Learning the noise", "Which model should I choose?"),
        ("lessons?lang=en", "ROC", "For every threshold", "The ROC curve"),
        ("data?lang=zh", "拉普拉斯", "给每个计数加", "平滑"),
    ],
)
def test_search_takes_two_actions(visit, start, query, definition, view):
    user = visit(start)
    user.page.get_by_role("searchbox").fill(query)
    (first := user.page.locator(".st-key-found button").first).wait_for()
    expect(first).to_contain_text(definition)
    first.click()
    expect(user.page.locator(".st-key-found")).to_have_count(0)
    expect(user.player).to_be_visible()
    user.sees(view)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_navigation_fits_and_a_page_at_rest_has_few_controls(visit, language):
    user = visit(f"logistic?lang={language}", **SMALL_PROJECTOR)
    header = user.page.get_by_test_id("stHeader")
    assert "more" not in header.inner_text()
    last = header.get_by_test_id("stTopNavSection").locator("visible=true").nth(3).bounding_box()
    assert last["x"] + last["width"] < user.page.locator(".st-key-search").bounding_box()["x"]
    assert user.page.evaluate(CONTROLS) <= 42


def test_matrices_are_one_click_away(visit):
    user = visit("logistic?solver=newton&step=2")
    expect(user.player.locator(".cf-formula .mtable")).to_have_count(0)
    user.press("Show the numbers")
    expect(user.player.locator(".cf-formula .mtable").first).to_be_visible()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_mathematics_has_one_step_to_a_line(visit, language):
    user = visit(f"logistic?lang={language}")
    user.tab({"en": "The mathematics", "zh": "数学"}[language])
    lists = user.page.get_by_role("tabpanel").locator("ol").locator("visible=true")
    expect(lists).to_have_count(2)
    expect(lists.locator("li")).to_have_count(8)


@pytest.mark.parametrize("address", ["linear", "logistic?view=threshold", "gda", "naive-bayes"])
def test_result_tables_fit_a_phone(visit, address):
    user = visit(address, **PHONE)
    user.tab("Results")
    (sheets := user.page.locator(".cf-sheet")).first.wait_for()
    widths = sheets.evaluate_all("all => all.map(e => e.scrollWidth + e.getBoundingClientRect().x)")
    assert max(widths) <= 390
