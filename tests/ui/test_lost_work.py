"""No order of actions, no delay and no second tab loses what the user made."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import chalkfit.ui
from chalkfit.courses import files
from chalkfit.live.tab_state import TabState, address_in
from chalkfit.ui.session.state import Session
from chalkfit.ui.shell.stored_work import unsaved
from devtools.server import APP, serving
from tests.ui.test_classroom import menu
from tests.ui.test_course import HANDWRITTEN, turn, write
from tests.ui.test_keeping import LINE, LOST, uploaded

pytestmark = pytest.mark.slow

FILES = HANDWRITTEN.parent
WEEK = """format = "chalkfit-course"
version = 1
title = "Week {0}"
{1}
[[lesson]]
id = "slope"
title = "Exercise {0}"
address = "linear?v=1"
expect = "weight_1"
"""


def textbox(user, name):
    return user.page.get_by_role("textbox", name=name, exact=True)


def with_a_draft(user):
    user.choose("Add a built-in lesson", "The normal equations")
    user.sees("Save the course")
    user.idle()  # Playwright would agree to leave the page while the lesson is being stored.
    return user


def signed(user, student="s1"):
    write(user, "Your student id", student)
    return user


def test_only_one_module_touches_streamlits_session_state():
    root = Path(chalkfit.ui.__file__).parent
    users = [path.name for path in root.rglob("*.py") if "session_state" in path.read_text("utf-8")]
    assert users == ["state.py"]


def test_after_next_in_a_lesson_the_other_pages_open(visit):
    user = visit("linear?view=sweep&lesson=divergence")
    user.press("Next")
    user.sees("Units and speed")
    for page, seen in (("data", "What is in your data?"), ("lessons", "My course")):
        user.go(page)
        user.sees(seen)


@pytest.mark.parametrize("then", ["view", "page", "reload"])
def test_a_point_outlives_whatever_follows_it_at_once(visit, slow_url, then):
    user = visit("linear", slow_url)
    user.tool("Add")
    user.click(0, 1.8, 60)
    if then == "view":
        user.page.get_by_role("radio", name="Likelihood").click()
        user.until(lambda: user.query.get("view") == "likelihood")
    elif then == "page":
        user.go("gda")
        user.until(lambda: "/gda" in user.page.url)
        user.reload()
        user.go("linear")
    else:
        user.reload()
    user.until(lambda: "/linear" in user.page.url and "edits" in user.query)
    assert user.query["edits"] == "add_0_0_1.8_4_60"
    user.until(lambda: len(user.marks(0, "move")) == 51)


def test_a_point_just_after_a_sidebar_change_keeps_both(visit, slow_url):
    user = visit("linear", slow_url)
    user.tool("Add")
    place = user.pixel(0, 1.8, 60)
    user.unfold("More about the model")
    user.page.get_by_test_id("stSidebar").get_by_text("Standardize").click()
    user.page.mouse.click(*place)
    user.until(lambda: {"edits", "standardize"} <= user.query.keys())
    user.until(lambda: len(user.marks(0, "move")) == 51)


def test_once_an_uploads_address_shows_the_browser_has_the_file(visit):
    with serving() as first:
        user = visit("data", first.url)
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": LINE.encode()}
        user.page.locator("input[type=file]").set_input_files(file)
        user.page.wait_for_url(re.compile("data=upload"), wait_until="commit")
        link = user.page.url
        user.page.goto("about:blank")
    with serving(port=first.port):
        user.page.goto(link)
        user.sees("4 rows")
        user.page.goto("about:blank")


def test_two_tabs_on_one_goal_come_to_rest_and_a_third_loses_no_answer(tabs):
    signed(third := tabs("lessons?course=cs229"))
    pair = [tabs("lessons?course=cs229") for _tab in "12"]
    for user, momentum in zip(pair, ("0.8", "0.78"), strict=True):
        user.page.locator("[class*=st-key-cards] button").nth(2).click()
        turn(user, "Learning rate", "0.4")
        turn(user, "Momentum", momentum)
        user.sees("kept as your answer")
    third.page.locator("[class*=st-key-cards] button").first.click()
    for number in range(1, 7):
        turn(third, "Your answer", f"{number}")
        third.sees(f"Kept, and read as {number}.")
    for user in pair:
        user.idle()
    runs = [user.runs for user in pair]
    third.reload()
    expect(textbox(third, "Your answer")).to_have_value("6")
    assert [user.runs for user in pair] == runs


def test_two_tabs_edit_one_lesson_at_the_same_moment(tabs, slow_url):
    one = with_a_draft(tabs("lessons?course=mine", slow_url))
    two = tabs("lessons?course=mine", slow_url)
    textbox(one, "Question").fill("From one?")
    textbox(two, "Answer").fill("From two.")
    textbox(one, "Question").blur()
    textbox(two, "Answer").blur()
    for user in (one, two):
        expect(textbox(user, "Question")).to_have_value("From one?")
        expect(textbox(user, "Answer")).to_have_value("From two.")


def test_answers_are_kept_though_the_budget_for_uploads_is_full(visit, monkeypatch):
    with serving() as first:
        user = uploaded(visit("data", first.url))
        user.go("linear")
        menu(user, "Add to course")
        user.sees("Added to your course")
        user.idle()
        user.page.goto("about:blank")
    monkeypatch.setenv("CHALKFIT_UPLOAD_MEMORY", "0")
    with serving(APP, port=first.port):
        user.open("lessons?course=mine").sees("stays in your browser, but cannot be opened now")
        signed(user.open("lessons?course=cs229")).page.locator(
            "[class*=st-key-cards] button"
        ).first.click()
        turn(user, "Your answer", "7")
        user.sees("Kept, and read as 7")
        user.reload()
        expect(textbox(user, "Your answer")).to_have_value("7")
        user.page.goto("about:blank")


def test_an_answer_that_the_browser_cannot_store_is_not_called_kept(visit):
    user = signed(visit("lessons?course=cs229", fresh=True))
    user.page.locator("[class*=st-key-cards] button").first.click()
    user.sees("Type a number")
    user.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error(); }; }")
    turn(user, "Your answer", "7")
    user.sees("This browser could not keep it")
    user.press("All lessons")
    handed = json.loads(user.download(lambda: user.press("Download my answers")))
    assert handed["answers"] == {"slope": "7"}


def test_a_download_has_what_was_typed_just_before_the_click(visit, slow_url):
    user = with_a_draft(visit("lessons?course=mine", slow_url))
    user.sees("Not saved to a file yet: your course")
    textbox(user, "Answer").fill("The very latest.")
    course = files.load(user.download(lambda: user.press("Save the course")))
    assert course.lessons[0].answer == "The very latest."
    expect(user.page.get_by_text("Not saved to a file yet")).to_have_count(0)
    textbox(signed(user.open("lessons?course=zhou")), "Your student id").fill("s2")
    with user.page.expect_download() as started:
        user.press("Download my answers")
    assert started.value.suggested_filename == "answers-Homework_on_Zhou-s2.json"
    assert json.loads(started.value.path().read_bytes())["student"] == "s2"


def test_a_file_that_one_tab_forgets_is_gone_from_the_other(tabs):
    one = uploaded(tabs("data"))
    two = tabs(link := f"linear?data={one.query['data']}")
    one.press("Forget")
    two.until(lambda: "data" not in two.query)
    two.open(link).sees(LOST)


def test_forget_everything(tabs):
    user = uploaded(tabs("data"))
    link = f"linear?data={user.query['data']}"
    signed(with_a_draft(user.open("lessons?course=mine")).open("lessons?course=zhou"))
    user.press(re.compile("Keeping and forgetting"))
    expect(user.page.get_by_role("button", name="Forget everything")).to_be_disabled()
    user.page.get_by_text("Also forget what is not saved to a file").click()
    user.idle()
    user.press("Forget everything")
    expect(user.page.get_by_text("Kept in this browser")).to_have_count(0)
    user.idle()
    expect(textbox(other := tabs("lessons?course=zhou"), "Your student id")).to_have_value("")
    other.open("lessons?course=mine").sees("To add a lesson")
    other.open(link).sees(LOST)


@pytest.mark.parametrize(
    ("choice", "stays"), [("Keep it", True), ("Forget it when I close Chalkfit", False)]
)
def test_the_question_whether_to_keep_is_asked_once_and_obeyed(tabs, choice, stays):
    user = uploaded(tabs("data"))
    user.press(choice)
    expect(user.page.get_by_text("Keep your work on this computer?")).to_have_count(0)
    user.idle()
    user.reload()
    (second := tabs(link := f"data?data={user.query['data']}")).sees("4 rows")
    expect(second.page.get_by_text("Keep your work on this computer?")).to_have_count(0)
    user.page.close()
    second.page.close()
    tabs(link).sees("4 rows" if stays else LOST)


def test_a_course_file_replaces_an_unsaved_draft_only_if_the_teacher_agrees(tabs):
    user = with_a_draft(tabs("lessons?course=mine"))
    user.upload("week1.toml", WEEK.format(1, ""))
    user.sees("which is not saved to a file")
    user.sees("1. The normal equations")
    user.press("Replace my course")
    user.sees("1. Exercise 1")


def test_unsaved_answers_stay_listed_under_another_id_and_another_homework(tabs):
    user = tabs("lessons")
    user.upload("week3.toml", WEEK.format(3, "for_students = true"))
    signed(user, "007").press(re.compile("Exercise 3"))
    user.page.locator(".cf-strip input").fill("2")
    user.page.keyboard.press("Enter")
    user.sees("Kept, and read as 2")
    signed(user.open("lessons?course=given"), "008")
    user.upload("week4.toml", WEEK.format(4, "for_students = true"))
    user.sees("Exercise 4")
    user.sees("the answers of 007 to “Week 3”")


def test_columns_and_points_return_with_their_data(tabs):
    user = uploaded(tabs("data"))
    user.choose("Target", "hours")
    user.choose("Data", "Houses")
    user.choose("Data", "Your file: mine.csv")
    user.until(lambda: user.query.get("target") == "0")
    user = tabs("linear?edits=remove_3")
    user.choose("Data", "A wave")
    user.until(lambda: "edits" not in user.query)
    user.choose("Data", "Houses")
    user.until(lambda: user.query.get("edits") == "remove_3")


def test_text_in_a_box_that_still_has_the_focus_is_not_lost_silently(tabs):
    user, dialogs = tabs("data"), []
    user.go("lessons")
    user.page.get_by_role("radio", name="My course").click()
    textbox(with_a_draft(user), "Title").press_sequentially("Mine: ")
    user.page.once("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.dismiss()))
    user.page.evaluate("setTimeout(() => location.reload())")
    user.until(lambda: dialogs == ["beforeunload"])
    user.page.go_back()
    user.idle()
    user.open("lessons?course=mine").sees("Mine: ")


#: Keeps the database busy until `window.release` is set, so that the app's write has to wait.
HOLD_DATABASE = """() => new Promise((held) => {
  indexedDB.open("chalkfit-work").onsuccess = ({ target }) => {
    const records = target.result.transaction("records", "readwrite").objectStore("records");
    const again = () => window.release || (records.get("").onsuccess = again);
    held(again() && null);
  };
})"""


def test_the_browser_asks_before_a_reload_would_lose_a_write(tabs):
    user, dialogs = tabs("lessons?course=mine"), []
    user.page.evaluate(HOLD_DATABASE)
    user.page.get_by_role("combobox", name="Add a built-in lesson").click()
    user.page.get_by_role("option", name="Learning from examples").click()
    user.sees("Save the course")
    # The button can be drawn a moment before the write reaches the browser's queue.
    user.page.wait_for_selector("[data-chalkfit=busy] [data-test-script-state=notRunning]")
    user.page.once("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.dismiss()))
    with user.page.expect_event("dialog"):
        user.page.evaluate("setTimeout(() => location.reload())")
    assert dialogs == ["beforeunload"]
    user.page.evaluate("window.release = true")
    user.idle()
    user.reload()
    user.sees("1. Learning from examples")


def test_a_draft_whose_file_cannot_be_fetched_still_needs_a_confirmation():
    session = Session(TabState(address_in("lessons")))
    session.store.update({"lesson/a": {"place": 0, "blobs": ["missing"]}}, 0, [])
    assert unsaved(session) == ["Not saved to a file yet: your course “My course”."]


def test_the_sixth_file_says_which_one_is_forgotten(tabs):
    user = tabs("data")
    for n in range(6):
        user.upload(f"file{n}.csv", f"x,y\n1,2\n2,{n}\n3,7\n4,9\n")
        user.idle()
    user.sees("forgotten the oldest, “file0.csv”")


def test_a_tab_that_is_reopened_later_counts_as_closed(tabs, slow_url):
    user = uploaded(tabs("data", slow_url))
    user.press("Forget it when I close Chalkfit")
    user.idle()
    link = user.page.url
    user.page.goto("about:blank")  # like "Reopen closed tab", this keeps sessionStorage
    user.page.add_init_script("const now = Date.now; Date.now = () => now() + 60000")
    user.page.goto(link)
    user.sees(LOST)


def test_records_that_were_lost_on_their_way_are_sent_again(tabs):
    user = with_a_draft(tabs("lessons?course=mine"))
    user.idle()
    user.page.route("**/file", lambda route: route.abort(), times=2)
    user.reload()
    user.sees("Save the course")
    assert ["ERR_FAILED" in fault for fault in user.faults] == [True, True]
    user.faults.clear()


def test_a_kept_file_has_its_target_and_a_second_file_outlives_a_reload(tabs):
    user = uploaded(tabs("data"))
    user.choose("Target", "hours")
    user.go("linear")
    user.tab("Predict")
    user.sees("predicted hours")
    user.upload("new.csv", "mark\n9\n")
    user.reload()
    user.tab("Predict")
    user.sees("new.csv")
    (other := tabs("data")).press(re.compile("^mine"))
    other.until(lambda: other.query.get("target") == "0")


def test_add_to_course_takes_no_words_from_a_lesson_about_something_else(visit):
    user = visit("linear?v=1&view=hand&course=zhou&lesson=by-hand")
    user.page.get_by_role("radio", name="Likelihood").click()
    user.until(lambda: user.query["view"] == "likelihood")
    menu(user, "Add to course")
    user.press("Write its question")
    expect(textbox(user, "Title")).to_have_value("Linear regression: Likelihood")
    expect(textbox(user, "Question")).to_have_value("")


AS_VERSION_1 = """async (databases) => {
  for (const [name, entries] of Object.entries(databases)) {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      const files = opening.result.createObjectStore("files", { keyPath: "digest" });
      const bytes = (v) => Uint8Array.from(atob(v.base64), (c) => c.charCodeAt(0)).buffer;
      for (const entry of entries) {
        const fields = Object.entries(entry).map(([k, v]) => [k, v.base64 ? bytes(v) : v]);
        files.put(Object.fromEntries(fields));
      }
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
  }
}"""


def test_what_version_1_stored_in_the_browser_opens_whole(tabs):
    user = tabs(None)
    user.page.goto(f"{user.url}/_stcore/health")
    user.page.evaluate(AS_VERSION_1, json.loads((FILES / "version-1/browser.json").read_bytes()))
    for _twice in "12":
        user.open("data?v=1&data=upload-5d85c371ce62").sees("4 rows")
        user.open("lessons?course=given").sees("2 of 2 exercises are answered")
        handed = json.loads(user.download(lambda: user.press("Download my answers")))
        assert (handed["student"], handed["answers"]["linear-2"]) == ("张三", "0.7")
        user.open("lessons?course=cs229").sees("1 of 6 exercises are answered")
        user.open("lessons?course=mine").sees("Switch to the earlier draft")
        course = files.load(user.download(lambda: user.press("Save the course")))
        assert [lesson.id for lesson in course.lessons] == ["linear", "linear-2", "linear-3"]
        assert course.files["rents.csv"].content == (HANDWRITTEN / "rents.csv").read_bytes()


def test_text_is_kept_if_a_link_of_the_navigation_is_clicked_straight_from_its_box(tabs):
    user = tabs("linear?step=0")
    user.player.locator(".cf-menu summary").click()
    user.press("Add to course")
    user.idle()
    box = user.page.locator("textarea").first
    for number in range(6):  # Without the wait in typing.js, about every second one is lost.
        user.open("lessons?course=mine")
        expect(box).to_have_value(f"Why {number - 1}?" if number else "")
        box.fill(f"Why {number}?")
        user.go("")
        user.until(lambda: "/lessons" not in user.page.url)
