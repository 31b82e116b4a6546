"""A course in a student's hands: as a file, on a web page, as a video, or at one link."""

import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.special import logit

from chalkfit.courses.built_in import built_in
from chalkfit.courses.course import Course
from chalkfit.courses.handout import whole_course
from devtools.server import serving
from tests.courses.test_marking import FILES, run
from tests.ui.test_classroom import menu
from tests.ui.test_course import turn, write

pytestmark = pytest.mark.slow


def from_disk(visit, path):
    user = visit(None, url="file:", offline=True)
    user.page.goto(path.as_uri())
    return user


def test_a_dial_gives_the_true_fit_at_its_nearest_stop(visit, tmp_path):
    page = tmp_path / "course.html"
    page.write_text(whole_course(Course("One", [built_in().lesson("first-step")])), "utf-8")
    (user := from_disk(visit, page)).press("Reveal")
    dots = next(t for t in user.traces(0) if t["mode"] == "markers" and len(t["x"]) == 50)
    turn(user, "Learning rate", "0.31")
    user.sees("The dials are not at the lesson's values")
    rate = float(user.player.get_by_role("textbox", name="Learning rate").input_value())
    assert (0.1 < rate < 0.6, rate != 0.31) == (True, True)
    expect(user.page.locator(".cf-moving")).to_have_count(0)
    line = next(trace for trace in user.traces(0) if trace.get("legendgroup") == "hypothesis")
    slope = rate * sum(x * y for x, y in zip(dots["x"], dots["y"], strict=True)) / 50
    assert line["y"][-1] / line["x"][-1] == pytest.approx(slope, rel=1e-3)
    user.unfold("The mathematics")
    expect(user.page.locator("#more .katex").first).to_be_visible()
    user.unfold("Terms and symbols")
    user.sees("Learning the noise of the training rows")


def test_a_student_with_only_the_file_is_marked(visit, tmp_path):
    (roster := tmp_path / "ids.txt").write_bytes("007\r\n张三\r\n\r\n007\r\n".encode("utf-8-sig"))
    done = run("export", "zhou", "--roster", roster, "-o", tmp_path / "out")
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == ["007.html", "张三.html"]
    named = [line.partition("”")[0][1:] for line in done.stderr.splitlines() if "cannot be" in line]
    assert named == ["by-hand", "code", "own-newton"]

    user = from_disk(visit, tmp_path / "out" / "张三.html")
    user.press("Next")
    user.sees("log-odds rise")
    none, two = map(float, user.player.locator(".cf-question b").all_inner_texts())
    turn(user, "Your answer", f"{(logit(two) - logit(none)) / 2:.3f}")
    user.sees("Kept, and read as")
    user.press("Next")
    user.sees("Choose a threshold")
    user.seek(19)
    user.press("Keep this answer")
    user.page.reload()
    user.sees("These settings are kept as your answer.")
    user.sees("threshold 0.20")
    user.sees("2 of 6 exercises are answered")
    (handed := tmp_path / "a.json").write_bytes(
        user.download(lambda: user.press("Download my answers"))
    )
    marks = pd.read_csv(io.StringIO(run("mark", "zhou", handed).stdout)).set_index("student")
    assert marks.loc["张三", ["log-odds", "recall: given", "left blank"]].tolist() == [
        1,
        "threshold = 0.2",
        4,
    ]


def test_a_roster_with_more_than_ids_is_refused(tmp_path):
    (roster := tmp_path / "ids.csv").write_text("id,name\n007,Ada\n")
    done = run("export", "zhou", "--roster", roster, "-o", tmp_path / "out")
    assert (done.returncode, "“id,name” is not one id" in done.stderr) == (1, True)


def test_share_gives_an_iframe_and_a_video(visit, tmp_path):
    user = visit("optimizers?v=2&view=quadratic&data=houses&step=0&lesson=newton-jump")
    page = user.download(lambda: menu(user, "Put it on a web page"))
    (tmp_path / "chalkfit-newton-jump.html").write_bytes(page)
    (tmp_path / "week.html").write_text(user.player.locator(".cf-menu input").input_value())
    frame = from_disk(visit, tmp_path / "week.html").page.frame_locator("iframe")
    expect(frame.locator(".cf-question")).to_have_text("Where will its first step land?")

    user.open("logistic?solver=newton")
    video = user.download(lambda: menu(user, "Save the play as a video"))
    seconds, colored = user.page.evaluate(WATCH, [*video])
    assert (2 < seconds < 30, colored > 0.1) == (True, True)


#: The length of a video, and the share of its last image that is not gray.
WATCH = """async (bytes) => {
  const video = document.createElement("video");
  video.src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  Object.assign(video, { muted: true, playbackRate: 8 });
  await video.play();
  await new Promise((done) => (video.onended = done));
  const pen = new OffscreenCanvas(60, 30).getContext("2d");
  pen.drawImage(video, 0, 0, 60, 30);
  const { data } = pen.getImageData(0, 0, 60, 30);
  const colored = data.filter((red, i) => i % 4 === 0 && Math.abs(red - data[i + 2]) > 15);
  return [video.currentTime, colored.length / 1800];
}"""


def test_a_served_course_is_the_students_copy_with_its_data(visit, monkeypatch):
    monkeypatch.setenv("CHALKFIT_COURSE", str(FILES / "handwritten"))
    with serving() as server:
        user = visit("", server.url)
        user.press(re.compile("Your class"))
        write(user, "Your student id", "s1")
        expect(user.page.get_by_text("Mark the answers")).to_have_count(0)
        user.page.locator("[class*=st-key-cards] button").first.click()
        user.until(lambda: user.query.get("data", "").startswith("upload"))
        user.sees("rent")
        user.page.goto("about:blank")


def test_a_course_that_cannot_be_served_ends_the_command(tmp_path):
    done = run("--course", tmp_path / "none.zip")
    assert (done.returncode, "none.zip” cannot be read" in done.stderr) == (1, True)
