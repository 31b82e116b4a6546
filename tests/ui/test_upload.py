import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from chalkfit.export.experiment import load
from devtools.scenes import result_of

FIELD = Path(__file__).parents[1] / "files" / "field"


def table(names, labels=("no", "yes"), rows=40):
    rng = np.random.default_rng(0)
    lines = [
        f"{rng.normal(i % 2):.2f},{rng.normal():.2f},{labels[i % len(labels)]}" for i in range(rows)
    ]
    return "\n".join([",".join(names), *lines])


def test_an_upload_reaches_the_pages_and_survives_a_bad_file(visit):
    user = visit("data")
    user.upload("瓜.csv", (table(["密度", "含糖率", "好瓜"], "否是") + "\n,1,是").encode("gbk"))
    user.sees("41 rows, 3 columns")
    user.sees("Dropped 1 of 41 rows")
    user.upload("empty.csv", b"\n\n")
    user.sees("The file is empty")
    user.upload("photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    user.sees("“photo.csv” was not loaded")
    user.sees("41 rows, 3 columns")
    user.go("logistic")
    user.sees("converged")
    expect(user.player.locator(".xtitle").first).to_have_text("密度")


def test_two_sessions_keep_their_own_files_of_one_name(visit):
    first, second = visit("data"), visit("data")
    first.upload("same.csv", table(["mine", "b", "y"]))
    second.upload("same.csv", table(["yours", "b", "y"]))
    for user, name in ((first, "mine"), (second, "yours")):
        user.go("gda")
        expect(user.player.locator(".xtitle").first).to_have_text(name)
    second.open(first.page.url.removeprefix(first.url + "/"))
    second.sees("an uploaded file that this browser does not have")


def test_names_and_labels_stay_literal_everywhere(visit):
    names, labels = (
        ["<b>x</b>", "$x_1$ %{x}", "![a](b.png)"],
        ["=1+1", ":red[a] www.a.bc", "<i>c</i>"],
    )
    user = visit("data")
    user.upload("![a](b.png).csv", table(names, labels, 60))
    for page in ("data", "logistic", "gda", "naive-bayes", "multiclass"):
        user.go(page)
        if page != "data":
            user.tab("Statistics")
            user.sees("How well it predicts")
            user.tab("Predict")
            user.sees("predicted ![a](b.png)")
        shown = user.page.get_by_test_id("stMain").text_content().replace("\u2060", "")
        assert all(name in shown for name in names[:2]), page
        assert sum(label in shown for label in labels) >= 2, page
        assert (
            user.page.locator(
                "[data-testid=stMain] :is(img:not(dialog img), a[href*='a.bc'], label .katex)"
            ).count()
            == 0
        )


def test_downloads_and_a_second_file(visit):
    user = visit("linear")
    user.tab("Export")
    assert user.download(lambda: user.press("Every step (CSV)")).startswith(
        "\ufeffrun,step,loss".encode()
    )
    user.page.locator(".cf-plot").first.hover()
    for name, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        assert user.download(user.player.locator(f"[data-title={name}]").first.click).startswith(
            start
        )
    user.tab("Predict")
    file = {
        "name": "new.csv",
        "mimeType": "text/csv",
        "buffer": "note,area (100 m²)\nmine,1\n".encode(),
    }
    user.page.locator("input[type=file]").set_input_files(file)
    user.sees("113.75")


def test_an_override_mends_a_file_that_could_not_be_read(visit):
    user = visit("data")
    user.upload("odd.txt", "a b c\n1 2 x,u\n3 5 z,u,v\n4 4 z,u\n".replace("c", "c,d"))
    user.sees("Row 3 has 3 cells")
    user.choose("Separator", "spaces")
    user.sees("3 rows, 3 columns")


SURVEY = "\n".join(
    ["size,sleep,hours,mark"]
    + [
        f"{'pqr'[i % 3]},{'skipped' if i % 5 == 0 else 5 + i * 7 % 11 / 4},{i * 5 % 9},{i + i % 4}"
        for i in range(40)
    ]
)


def header(user, row):
    """The preview's row of types, or of gaps."""
    return user.page.locator(".st-key-preview tbody tr").nth(row).locator("td, th")


def test_reading_a_column_another_way_keeps_the_target_and_features(visit):
    user = visit("data")
    user.upload("survey.csv", SURVEY)
    expect(header(user, 0)).to_have_text(["type", "category", "undecided", "number", "number"])
    user.choose("Target", "hours")
    user.press("Treat “skipped” as missing")
    expect(header(user, 0)).to_have_text(["type", "category", "number", "number", "number"])
    expect(header(user, 1)).to_have_text(["gaps", "0", "8", "0", "0"])
    user.idle()
    user.choose("Change a column", "mark")
    user.choose("Type", "id")
    expect(header(user, 0).last).to_have_text("id")
    assert user.query["target"] == "2"


def test_a_target_that_raises_a_question_can_be_undone(visit):
    rows = "".join(f"{i % 7},{'absent' if i == 3 else 50 + i},{i * i / 3}\n" for i in range(25))
    user = visit("data")
    user.upload("marks.csv", "homework,midterm,final\n" + rows)
    user.choose("Target", "midterm")
    user.sees("The target cannot be used yet")
    user.press("Undo")
    expect(user.page.get_by_text("The target cannot be used yet")).to_have_count(0)
    user.go("linear")
    expect(user.player.locator(".ytitle").first).to_have_text("final")


def test_levels_can_be_ordered_and_chosen(visit):
    user = visit("data")
    user.upload("survey.csv", SURVEY)
    user.sees("its base level “p”")
    levels = user.page.get_by_role("combobox", name="Levels, in order")
    levels.click()
    for _ in "pqr":
        user.page.keyboard.press("Backspace")
    for level in "rq":
        user.page.get_by_role("option", name=level, exact=True).click()
    user.page.keyboard.press("Escape")
    user.press("Apply")
    user.sees("its base level “r”")
    expect(header(user, 1).nth(1)).to_have_text("14")


def test_a_file_with_nothing_to_fit_leaves_the_loaded_one_and_its_controls(visit):
    user = visit("data")
    user.upload("mine.csv", table(["a", "b", "y"]))
    people = "\n".join(f"Pupil {name},{name}@example.org" for name in "abcdefgh")
    user.upload("people.csv", f"name,email\n{people}")
    user.sees("nothing to fit")
    user.sees("40 rows, 3 columns")
    user.page.get_by_text("How the file is read").click()
    user.page.get_by_role("spinbutton", name="Rows to skip").last.fill("2")
    user.page.keyboard.press("Enter")
    user.sees("38 rows, 3 columns")


def test_a_workbook_offers_its_sheets(visit):
    user = visit("data")
    user.upload("book.xlsx", (FIELD / "codebook-first.xlsx").read_bytes())
    user.sees("Read the sheet")
    expect(user.page.get_by_role("combobox", name="Sheet")).to_be_visible()


def test_predict_keeps_its_inputs_and_its_file_while_another_tab_is_open(visit):
    user = visit("data")
    user.upload("line.csv", "hours,mark\n1,3\n2,5\n3,7\n5,11\n")
    user.open(f"linear?v=1&solver=exact&data={user.query['data']}")
    user.tab("Predict")
    with user.rerun():
        user.page.get_by_role("spinbutton", name="hours").fill("20.25")
        user.page.keyboard.press("Enter")
    user.upload("new.csv", "id,Hours,mark\n00901,4,10\n00902,6,12\n")
    for name in ("Export", "Predict"):
        with user.rerun():
            user.tab(name)
    for text in ("41.5", "00901", "“Hours” is taken for “hours”", "How well it predicts this file"):
        user.sees(text)


def test_a_derived_column_is_fitted_saved_and_removed(visit):
    user = visit("data")
    user.upload("squares.csv", "x,y\n" + "".join(f"{x},{3 * x * x + 1}\n" for x in (2, 1, 5, 4, 7)))
    user.page.get_by_text("Derive a column").click()
    user.choose("Compute", "square")
    user.press("Add the column")
    user.sees("5 rows, 3 columns")
    user.go("linear")
    user.tab("Export")
    user.sees("Save the experiment")
    user.idle()
    saved = user.download(lambda: user.press("Save the experiment"))
    address, upload = load(saved)
    fit = result_of(address.settings.changed(solver="exact"), upload).fitted
    assert fit.weights().frame().iloc[:, 1].tolist() == pytest.approx([1, 0, 3], abs=1e-9)
    user.go("data")
    user.page.get_by_text("Derive a column").click()
    user.press(re.compile("Remove “"))
    user.sees("5 rows, 2 columns")


def test_a_correction_is_named_on_a_model_page_and_taken_back_there(visit):
    user = visit("data")
    user.upload("marks.csv", (FIELD.parent / "untidy" / "class-total.csv").read_bytes())
    user.go("linear")
    user.sees("Row 28 (“Class total”) is left out")
    expect(user.player.locator(".cf-formula")).to_contain_text("1.938")
    user.press("Use as data")
    expect(user.page.get_by_text("is left out")).to_have_count(0)
    expect(user.player.locator(".cf-formula")).not_to_contain_text("1.938")
    assert "/linear?" in user.page.url


def test_a_model_page_asks_before_it_fits_a_doubtful_code(visit):
    user = visit("data")
    rows = [f"{9 if i < 3 else 1 + i * 7 % 5},{i * 11 % 13}.5" for i in range(30)]
    user.upload("survey.csv", "\n".join(["answer,mark", *rows]))
    user.go("linear")
    user.sees("a code for a missing value?")
    expect(user.player).to_have_count(0)
    user.press("It is a missing value")
    user.sees("Dropped 3 of 30 rows")
    expect(user.player).to_be_visible()


def test_a_word_in_the_target_is_reported_once_with_its_remedy(visit):
    user = visit("data")
    rows = (f"{i * 7 % 23},{'absent' if i == 4 else 50 + i}\n" for i in range(40))
    user.upload("marks.csv", "hours,score\n" + "".join(rows))
    expect(user.page.get_by_text("is not a number")).to_have_count(1)
    expect(user.page.locator("button[kind=primary]").first).to_have_text(
        "Treat “absent” as missing"
    )
