"""A restless user. One action may follow another at once, and then the page is checked."""

import json
from contextlib import suppress

import numpy as np
import pandas as pd
from playwright.sync_api import Error, expect

from chalkfit.data.uploads.upload import Upload
from chalkfit.topics.catalog import LISTED_PAGES, page_and_pairs
from devtools.clicks import go_to
from tests.visitors import Visitor
from tests.walker import checks

NONSENSE = ["", "1e20", "-1", "abc", "0", "1,000", "<b>$x$ {0}", "９", "NaN", "0.3", "2", "+ - +"]
CONTROLS = ", ".join([
    "[data-testid=stSidebar] :is([data-testid=stCheckbox] label, summary, [role=radio])",
    "[data-testid=stMain] [role=tab]", "[class*=st-key-notice] button", ".cf-tools button:enabled",
    ".cf-dial button", ".cf-transport > button:not(.cf-leave)", ".cf-strip button:enabled",
    "[class*=st-key-details] summary", ".cf-formula > button", ".st-key-lesson-controls label",
])  # fmt: skip
BOXES = ".cf-dial input[type=text], [data-testid=stSidebar] :is(input[type=number], textarea)"
#: Milliseconds. What cannot be clicked by then has gone, and the user does something else.
HASTE = 2_500
#: Firefox does not tell Playwright of a download, so the page keeps the text that it offers.
KEEP_DOWNLOAD = """() => {
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    blob.text().then((text) => (window.downloaded = text));
    return create(blob);
  };
}"""


def type_into(box, text, **options):
    """In Firefox, `fill` sets the value in a way that Streamlit's boxes do not notice."""
    box.clear(**options)
    box.press_sequentially(text, **options)
    return box


class Walker:
    def __init__(self, profile, proxy, log, luck):
        self.profile, self.proxy, self.log, self.luck = profile, proxy, log, luck
        self.tabs = [self.new_tab("")]
        self.user = self.tabs[0]
        #: All that it has made.
        self.uploads, self.answer, self.lessons, self.question = {}, None, 0, None
        self.last_upload, self.count = None, 0

    def new_tab(self, link):
        user = Visitor(self.profile.new_page(), self.proxy.url)
        user.page.goto(f"{user.url}/{link}")
        checks.settle(user, self.quiet)
        return user

    @property
    def quiet(self):
        return 0.35 + 2 * self.proxy.round_trip

    @property
    def page(self):
        return self.user.page

    @property
    def where(self):
        return page_and_pairs(self.page.url)[0]

    def settle(self):
        checks.settle(self.user, self.quiet)
        checks.no_fault(self.user, self.log)

    def any_of(self, selector):
        found = self.page.locator(selector).locator("visible=true")
        return found.nth(self.luck.randrange(count)) if (count := found.count()) else None

    def click_any(self, selector):
        with suppress(Error):
            if found := self.any_of(selector):
                print("   ", found.text_content(timeout=HASTE)[:30])
                found.click(timeout=HASTE)

    def go(self, page):
        self.leave_presenting()
        go_to(self.page, page)

    def arrive(self, page):
        self.go(page)
        self.settle()
        assert self.where == page

    def open_course(self, number):
        self.arrive("lessons")
        self.page.locator("[data-testid=stMain] [role=radio]").nth(number).click()
        self.settle()

    def leave_presenting(self):
        self.page.keyboard.press("Escape")

    # These wait for nothing, so that several can overlap.

    def another_page(self):
        self.go(self.luck.choice(LISTED_PAGES))

    def another_view(self):
        if self.where != "lessons":
            self.click_any("[data-testid=stMain] [role=radio]")

    def a_control(self):
        if self.where not in ("lessons", "data"):
            self.click_any(CONTROLS)

    def a_choice(self):
        self.click_any("[data-testid=stSidebar] [role=combobox]")
        self.click_any("[role=option]:not(:has-text('igits'), :has-text('数字'))")
        self.page.keyboard.press("Escape")

    def nonsense(self):
        with suppress(Error):
            if box := self.any_of(BOXES):
                type_into(box, text := self.luck.choice(NONSENSE), timeout=HASTE)
                print("   ", repr(text))
                box.blur(timeout=HASTE)

    def a_gesture(self):
        with suppress(Error):
            if (plot := self.any_of(".cf-plot")) and (box := plot.bounding_box(timeout=HASTE)):
                for move in (self.page.mouse.down, self.page.mouse.up):
                    if move == self.page.mouse.down or self.luck.random() < 0.5:
                        x, y = (self.luck.uniform(0.25, 0.8) * box[s] for s in ("width", "height"))
                        self.page.mouse.move(box["x"] + x, box["y"] + y, steps=3)
                    move()

    def a_search(self):
        with suppress(Error):
            query = self.luck.choice(["ROC", "过拟合", "3.3", "why is it slow", *NONSENSE])
            box = type_into(self.page.get_by_role("searchbox"), query, timeout=HASTE)
            self.page.wait_for_timeout(600)
            self.click_any(".st-key-found button")
            box.fill("", timeout=HASTE)
            expect(self.page.locator(".st-key-found")).to_have_count(0)

    def back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.evaluate("history.back()")

    def forward(self):
        self.page.evaluate("history.forward()")

    def other_language(self):
        self.click_any(".st-key-speak button")

    def hasty_reload(self):
        self.page.reload()
        self.page.locator(".cf-title").wait_for(state="attached")

    # These know what they must lead to.

    def reload(self):
        before = self.page.url
        self.page.reload()
        self.settle()
        assert self.page.url == before

    def turn_a_dial(self):
        """The player answers."""
        if dial := self.any_of(".cf-dial input[type=range]"):
            before = self.page.url
            for key in ("End", "Home", "ArrowRight"):
                dial.press(key)
                self.settle()
                if (
                    self.page.url != before
                    or self.user.player.get_by_role("status").first.is_visible()
                ):
                    return
            raise AssertionError("The dial does nothing.")

    def a_point_and_away(self):
        self.page.goto(f"{self.proxy.url}/linear?lang=en&seed={self.luck.randrange(9)}")
        self.settle()
        self.user.tool("Add")
        self.user.click(0, 1.2, 60)
        away = self.luck.choice(["view", "page", "reload", "control"])
        if away == "view":
            self.page.get_by_role("radio", name="Likelihood").click()
        elif away == "page":
            self.arrive("data")
            self.go("linear")
        elif away == "control":
            self.user.unfold("More about the model")
            self.page.get_by_test_id("stSidebar").get_by_text("Standardize").click()
        else:
            self.page.reload()
        self.settle()
        assert self.user.query.get("edits", "").startswith("add_"), away

    def upload(self):
        self.arrive("data")
        rng, self.count = np.random.default_rng(self.luck.randrange(10**6)), self.count + 1
        frame = pd.DataFrame(rng.normal(size=(40, 2)).round(2), columns=[*"ab"])
        frame["y"] = np.where(frame.a + rng.normal(size=40) > 0, "u", "v")
        name, content = f"file{self.count}.csv", frame.to_csv(index=False).encode()
        if is_bad := self.luck.random() < 0.25:
            content = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.page.locator("input[type=file]").first.set_input_files(file)
        if is_bad:
            return self.user.sees(name)
        upload = Upload.read(name, content, {})
        self.page.wait_for_url(f"**{upload.id}**", wait_until="commit")
        # The browser keeps its latest five.
        self.uploads = dict([*self.uploads.items()][-4:]) | {upload.id: upload}
        self.last_upload = upload.id
        if self.luck.random() < 0.5:
            self.page.reload()
        return self.all_is_kept()

    def a_lesson(self):
        self.open_course(0)
        self.click_any(".st-key-chapters details:not([open]) > summary")
        self.click_any("[class*=st-key-cards] button")
        self.settle()
        self.click_any(".cf-strip .cf-forward:enabled")

    def present(self):
        self.a_lesson()
        self.settle()
        self.click_any(".cf-strip .cf-on-page:not(.cf-icon)")
        for _press in range(self.luck.randint(2, 7)):
            self.page.keyboard.press(self.luck.choice(["PageDown"] * 3 + ["PageUp"]))
            self.page.wait_for_timeout(self.luck.choice([0, 100, 700]))
        self.settle()
        self.leave_presenting()

    def homework(self):
        self.open_course(2)
        type_into(self.page.locator("[data-testid=stMain] input[type=text]").first, "s1").blur()
        self.page.locator("[class*=st-key-cards] button").first.click()
        self.answer = f"{self.luck.randrange(1000)}.5"
        type_into(self.page.locator(".cf-strip input"), self.answer).press("Enter")
        if self.luck.random() < 0.3:
            self.page.reload()
        elif self.luck.random() < 0.5:
            self.another_page()
        self.all_is_kept()

    def add_to_course(self):
        if self.user.player.locator(".cf-menu").is_visible() and self.where and self.lessons < 90:
            self.user.player.locator(".cf-menu summary").click()
            self.user.player.locator(".cf-menu button").nth(2).click()
            self.lessons += 1
            if self.luck.random() < 0.5:
                self.another_page()
            self.all_is_kept()

    def write_a_question(self):
        if self.lessons:
            self.open_course(3)
            self.page.locator(".st-key-outline button").first.click()
            self.settle()
            self.question = f"Why {self.luck.randrange(1000)}?"
            type_into(self.page.locator("textarea").first, self.question)
            self.luck.choice([self.another_page, self.page.locator("textarea").first.blur])()
            self.all_is_kept()

    def other_tab(self):
        if len(self.tabs) < 2:
            self.tabs.append(self.new_tab(self.page.url.removeprefix(f"{self.proxy.url}/")))
        self.user = next(tab for tab in self.tabs if tab is not self.user)
        self.page.bring_to_front()

    def other_network(self):
        self.proxy.round_trip = 0 if self.proxy.round_trip else 0.3

    def all_is_kept(self):
        """A newly loaded page, in a tab of its own, finds everything."""
        self.settle()
        delay, self.proxy.round_trip = self.proxy.round_trip, 0
        fresh = self.new_tab("lessons?course=mine&lang=en")
        expect(fresh.page.locator(".st-key-outline button")).to_have_count(self.lessons)
        if self.question:
            expect(fresh.page.locator("textarea").first).to_have_value(self.question)
        if self.answer:
            fresh.page.get_by_role("radio", name="CS229").click()
            fresh.page.evaluate(KEEP_DOWNLOAD)
            fresh.press("Download my answers")
            handed = fresh.page.wait_for_function("window.downloaded").json_value()
            assert json.loads(handed)["answers"]["slope"] == self.answer
        if self.last_upload:
            fresh.page.goto(f"{fresh.url}/data?data={self.last_upload}&lang=en")
            fresh.sees("40 rows")
        checks.no_fault(fresh, self.log)
        fresh.page.close()
        self.proxy.round_trip = delay
        self.page.bring_to_front()

    QUICK = (
        *[another_page, another_view, a_control, a_gesture] * 3,
        *[a_choice, nonsense, back] * 2, forward, a_search, other_language, hasty_reload,
    )  # fmt: skip
    WHOLE = (
        reload, turn_a_dial, a_point_and_away, upload, a_lesson, present, homework, add_to_course,
        write_a_question, other_tab, other_network,
    )  # fmt: skip

    def step(self, actions=None):
        """A few quick actions, or a whole one; and then the checks."""
        if not actions and self.luck.random() < 0.6:
            actions = self.luck.choices(self.QUICK, k=self.luck.randint(1, 4))
        for action in actions or [self.luck.choice(self.WHOLE)]:
            print(
                f"{action.__name__} at {self.page.url.removeprefix(self.proxy.url)[:150]}",
                flush=True,
            )
            action(self)
            self.page.wait_for_timeout(self.luck.choice([0, 0, 50, 200]))
        self.settle()
        checks.screen_matches_address(self.user, self.uploads)
