"""Live players in a real JupyterLab, and what is left of them in a saved notebook."""

import ast
import re

import nbformat
import numpy as np
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from devtools.jupyter import TOKEN, jupyter_lab, own_folders
from tests.player.test_live import LINE, dial, type_in
from tests.visitors import PIXEL, Visitor

pytestmark = pytest.mark.slow

CELLS = [
    'import chalkfit, numpy as np\nshown = chalkfit.view("linear")\nshown',
    """X, y = np.array([[1, 0.0], [1, 1], [1, 2], [1, 4]]), np.array([1, 2, 2, 5])
path = [np.zeros(2)]
for step in range(20):
    path.append(path[-1] + 0.1 * X.T @ (X @ path[-1] - y) / 4)
checked = chalkfit.check(X, y, path)
checked""",
    'bugs = chalkfit.view("code?view=bugs")\nbugs',
    "",
]
ALL_CELLS = {"width": 1366, "height": 2600}
#: The extension of ipywidgets throws this for any notebook that is opened without a kernel.
NO_KERNEL = re.compile(r"TypeError: .* null \(reading 'kernel'\)\n.*/jupyterlab-manager/")
RUN = "([name, options]) => { jupyterapp.commands.execute(name, options); }"
PANEL = "jupyterapp.shell.currentWidget"


class Output:
    """The player under one cell."""

    def __init__(self, cell):
        self.frame, self.page = cell.locator("iframe"), cell.page
        self.body = self.frame.content_frame.locator("body")
        self.player, self.plots = self.body.locator("[data-player]"), self.body.locator(".cf-plot")

    def wait_until_live(self):
        self.frame.scroll_into_view_if_needed()
        expect(self.body).to_have_class("cf-live")

    def pixel(self, panel, x, y):
        box, (left, top) = self.frame.bounding_box(), self.plots.nth(panel).evaluate(PIXEL, [x, y])
        return box["x"] + left, box["y"] + top

    def traces(self, panel):
        return self.plots.nth(panel).evaluate("plot => plot.data")

    marks = Visitor.marks

    def shows_line(self, slope_and_intercept):
        x, y = np.transpose(self.plots.first.evaluate(LINE))
        return np.allclose(y, np.polyval(slope_and_intercept, x), atol=0.15)


class Notebook:
    """The notebook that JupyterLab has in front."""

    def __init__(self, page):
        self.page, self.runs = page, 0
        self.look_at(page)

    def look_at(self, panel):
        self.cells = panel.locator(".jp-CodeCell")
        self.outputs = [Output(self.cells.nth(i)) for i in range(3)]

    def run_all(self):
        self.page.wait_for_function(
            f"window.{PANEL.replace('.', '?.')}?.sessionContext?.kernelDisplayStatus === 'idle'"
        )
        self.page.evaluate(RUN, ["notebook:run-all-cells", {}])

    def open_without_kernel(self, name):
        options = {"path": name, "kernelPreference": {"shouldStart": False, "canStart": False}}
        self.page.evaluate(RUN, ["docmanager:open", options])
        self.page.wait_for_function(f"{PANEL}.context.path === '{name}' && {PANEL}.isRevealed")
        assert self.page.evaluate(f"{PANEL}.sessionContext.hasNoKernel")
        self.look_at(self.page.locator("#" + self.page.evaluate(f"{PANEL}.id")))

    def run(self, code):
        """Type into the last cell, and run it."""
        self.cells.last.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        self.page.keyboard.press("Control+Enter")
        return self.cells.last

    def value_of(self, code):
        self.runs += 1
        cell = self.run(f"print('run {self.runs}:', repr(({code})))")
        expect(printed := cell.locator(".jp-OutputArea")).to_contain_text(f"run {self.runs}:")
        return ast.literal_eval(printed.inner_text().partition(":")[2].strip())

    def until(self, condition):
        for _ in range(200):
            if condition():
                return
            self.page.wait_for_timeout(100)
        raise AssertionError("Gave up waiting.")


@pytest.fixture
def book(browser, tmp_path, monkeypatch):
    for name, value in own_folders(tmp_path).items():
        monkeypatch.setenv(name, value)
    book = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(book, tmp_path / "live.ipynb")
    with jupyter_lab(tmp_path) as server, browser.new_page(viewport=ALL_CELLS) as page:
        visitor = Visitor(page, server.url)
        page.goto(f"{server.url}/lab/tree/live.ipynb?token={TOKEN}")
        yield Notebook(page)
        # The faults include every outside request.
        assert [fault for fault in visitor.faults if not NO_KERNEL.match(fault)] == []


def test_a_notebook_is_live_and_still_useful_once_it_is_saved(book, tmp_path):
    book.run_all()
    for output in book.outputs:
        output.wait_until_live()
    drag_a_point(book)
    turn_a_dial_and_click(book)
    read_a_verdict_and_pick_a_line(book)
    reload_and_save(book)
    stop_python(book)

    saved = nbformat.read(tmp_path / "live.ipynb", 4)
    assert (tmp_path / "live.ipynb").stat().st_size < 3 * 3_200_000
    assert all(
        cell.outputs[0].data.keys() == {"text/html", "text/plain"} for cell in saved.cells[:3]
    )
    assert "intercept" in saved.cells[0].outputs[0].data["text/plain"]
    NotebookNotary().sign(saved)
    nbformat.write(saved, tmp_path / "trusted.ipynb")
    saved.cells[-1].source = "# from someone else"
    nbformat.write(saved, tmp_path / "untrusted.ipynb")
    play_the_recordings(book)
    read_the_summaries(book)


def drag_a_point(book):
    line, mouse = book.outputs[0], book.page.mouse
    points, link = line.marks(0, "move"), book.value_of("shown.link")
    row = min(points, key=lambda row: points[row][1])
    fit = np.polyfit(*np.transpose([*(points | {row: (0.7, 190)}).values()]), 1)
    assert not line.shows_line(fit)
    mouse.move(*line.pixel(0, *points[row]))
    mouse.down()
    mouse.move(*line.pixel(0, 0.7, 190), steps=6)
    book.until(lambda: line.shows_line(fit))
    mouse.up()
    book.until(lambda: book.value_of("shown.link") != link)
    assert book.value_of("shown.link").count("move") == 1
    assert book.value_of("shown.weights.weight.tolist()") == pytest.approx(fit[::-1], abs=0.15)


def turn_a_dial_and_click(book):
    line, same_view = book.outputs[0], Output(book.run("shown"))
    same_view.wait_until_live()
    line.player.get_by_role("button", name="Restart").click()
    expect(same_view.player).to_have_attribute("data-step", "0")
    book.until(lambda: book.value_of("shown.link").endswith("step=0"))
    book.page.mouse.click(*line.pixel(1, 20, 30))
    book.until(lambda: "start=" in book.value_of("shown.link"))

    dial(line, "Learning rate").press("End")
    expect(line.player.locator(".cf-findings")).to_contain_text("diverged")
    expect(line.player.locator(".cf-findings")).to_be_visible()
    link, stop = book.value_of("shown.link, shown.facts['stop']")
    assert stop == "diverged"
    type_in(line, "Learning rate", "-1")
    expect(line.player.locator(".cf-status")).to_contain_text("takes a number from")
    assert book.value_of("shown.link") == link


def read_a_verdict_and_pick_a_line(book):
    _, verdict, bugs = book.outputs
    assert book.value_of("checked.faults") == ["uphill"]
    expect(verdict.player.locator(".cf-card-words")).to_have_attribute("data-tone", "wrong")
    step = verdict.player.get_attribute("data-step")
    book.cells.last.locator(".cm-content").click()
    for key in ("ArrowLeft", "Space"):
        book.page.keyboard.press(key)
    bugs.player.locator(".cf-code button").nth(1).click()
    expect(bugs.player.locator("[data-mark=picked]")).to_have_count(1)
    assert "line=2" in book.value_of("bugs.link")
    assert "line=" not in book.value_of("shown.link + checked.link")
    assert verdict.player.get_attribute("data-step") == step


def reload_and_save(book):
    """The saved output is the first fit, but the player gets the current one from Python."""
    book.page.evaluate(f"{PANEL}.context.save()")
    book.page.reload()
    book.outputs[0].wait_until_live()
    expect(book.outputs[0].player.locator(".cf-findings")).to_contain_text("diverged")


def stop_python(book):
    book.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    player = book.outputs[0].player
    expect(player.locator(".cf-status")).to_contain_text("Run the cell again")
    expect(player.locator(".cf-dial")).to_have_count(0)


def play_the_recordings(book):
    book.open_without_kernel("trusted.ipynb")
    line, verdict, _ = book.outputs
    line.player.get_by_role("button", name="Restart").click()
    expect(line.player).to_have_attribute("data-step", "0")
    expect(line.body).to_contain_text("A recording")
    expect(verdict.player.locator(".cf-card")).to_contain_text("the wrong sign")
    assert book.cells.first.locator(".jp-OutputArea-output").inner_text().strip() == ""


def read_the_summaries(book):
    book.open_without_kernel("untrusted.ipynb")
    line, verdict, bugs = (book.cells.nth(i).locator(".jp-OutputArea") for i in range(3))
    expect(line.get_by_role("table")).to_contain_text("intercept")
    expect(verdict.get_by_text("Your steps have the wrong sign")).to_be_visible()
    expect(bugs.locator("pre")).to_contain_text("theta")
    expect(book.cells.locator("iframe")).to_have_count(0)
    assert len(line.inner_text()) < 2000
