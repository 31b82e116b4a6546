"""An upload lives in its user's browser."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from chalkfit.export.experiment import load
from devtools.server import serving

pytestmark = pytest.mark.slow

LINE = "hours,mark\n1,3\n2,5\n3,7\n5,11\n"
LOST = "an uploaded file that this browser does not have"


def uploaded(user):
    """Once the browser has kept it."""
    user.upload("mine.csv", LINE)
    expect(user.page.locator(".st-key-stored-work")).to_contain_text("mine")
    return user


def saved(user):
    user.tab("Export")
    user.sees("Save the experiment")
    user.idle()
    return user.download(lambda: user.press("Save the experiment"))


def test_upload_predict_restart_reload_and_save(visit):
    with serving() as first:
        user = uploaded(visit("data", first.url))
        user.go("linear")
        user.tab("Predict")
        user.sees("predicted mark")
        user.upload("new.csv", "id,hours\n00901,4\n,\n")
        text = user.download(lambda: user.press("Predictions (CSV)")).decode("utf-8-sig")
        row, blank = csv.DictReader(io.StringIO(text))
        assert (row["id"], blank["prediction"]) == ("00901", "")
        assert float(row["prediction"]) == pytest.approx(9, abs=0.01)
        user.tab("Export")
        user.sees("Save the experiment")
        user.idle()
        runs = user.runs
    with serving(port=first.port):
        user.until(lambda: user.runs > runs)
        before_reload = saved(user)
        user.page.reload()
        user.idle()
        expect(user.player.locator(".xtitle").first).to_have_text("hours")
        assert saved(user) == before_reload
        assert load(before_reload).upload.content == LINE.encode()
        user.page.close()
    user.faults.clear()  # the browser logs its failed attempts to reconnect


def test_a_forgotten_file_is_gone_from_the_page_and_the_browser(visit):
    user = uploaded(visit("data"))
    link = f"linear?v=1&data={user.query['data']}"
    user.press("Forget")
    expect(user.page.get_by_text("mine")).to_have_count(0)
    user.idle()
    user.open(link).sees(LOST)
    user.upload("again.csv", LINE)
    expect(user.player.locator(".xtitle").first).to_have_text("hours")


def test_back_returns_to_an_earlier_file_and_a_kept_one_opens_in_a_new_session(visit):
    user = uploaded(visit("data"))
    user.upload("other.csv", LINE.replace("hours", "days") + "6,1\n")
    user.sees("5 rows")
    user.page.go_back()
    user.sees("4 rows")
    user.open("data").press(re.compile("^other"))
    user.sees("5 rows")


def test_an_experiment_opens_from_the_data_box(visit):
    user = uploaded(visit("data"))
    user.go("linear")
    experiment, other = saved(user), visit("data")
    other.upload("e.json", experiment)
    expect(other.player.locator(".xtitle").first).to_have_text("hours")


def test_an_upload_that_is_cut_gets_a_message(visit):
    user = visit("data")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": LINE.encode()}
    user.page.route("**/file", lambda route: route.continue_(post_data=LINE[:14]), times=1)
    user.page.locator("input[type=file]").set_input_files(file)
    user.sees("The transfer broke off after 50% of the file")
    user.page.route("**/file", lambda route: route.abort(), times=1)
    user.page.locator("input[type=file]").set_input_files(file)
    user.sees("The file did not arrive")
    user.faults.remove("Failed to load resource: net::ERR_FAILED")
    uploaded(user)
