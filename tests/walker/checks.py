"""What must hold of the screen after any action."""

import re

from playwright.sync_api import TimeoutError, expect

from algorithms.findings import Refusal
from chalkfit.courses.built_in import NAMES, built_in
from chalkfit.i18n import _, in_language
from chalkfit.topics.catalog import compute, split_link

#: Signs of a run, a report, a write, play, or a wait for the server.
UNDER_WAY = """() => [
  ...["[data-chalkfit=busy]", ".cf-moving", ".cf-status:not([hidden]) progress:not([hidden])",
    "[data-test-script-state]:not([data-test-script-state=notRunning])",
    "body:not(:has(.cf-title, [data-testid=stException]))", ".st-key-player:not(:has([data-step]))",
  ].filter((selector) => document.querySelector(selector))].join()"""
#: A reload ends what was on its way. The long number is Firefox's code NS_BINDING_ABORTED.
CUT_OFF = re.compile(
    "ERR_ABORTED|status=2152398850|Failed to fetch|when disconnected from server|410 \\(Gone\\)"
)


def settle(user, quiet):
    """Wait until nothing has happened for so many seconds. A run in play is paused."""
    for _try in range(200):
        if user.page.locator(".cf-playing").count():
            user.page.locator(".cf-play").evaluate_all("all => all.forEach((one) => one.click())")
        try:
            user.page.wait_for_function(
                f'() => document.querySelector(".cf-playing") || !({UNDER_WAY})()'
            )
        except TimeoutError as error:
            state = user.page.evaluate(UNDER_WAY), user.page.evaluate("({...sessionStorage})")
            raise AssertionError(f"It does not answer: {state}") from error
        before = user.runs, user.page.url
        user.page.wait_for_timeout(1000 * quiet)
        if before == (user.runs, user.page.url) and not user.page.evaluate(UNDER_WAY):
            return
    raise AssertionError("The page never comes to rest.")


def no_fault(user, log):
    assert user.page.get_by_test_id("stException").all_inner_texts() == []
    assert [fault for fault in user.faults if not CUT_OFF.search(fault)] == []
    assert "Traceback" not in log.read_text()


def screen_matches_address(user, uploads):
    """The title, the view, and the player's frame, label and sentence, computed anew."""
    topic, pairs = split_link(user.page.url)
    address, ignored = topic.read(pairs)
    settings = address.settings
    assert ignored == []
    with in_language(address.language):
        is_built_in = settings.course in NAMES and topic.page != "lessons"  # which only lists them
        lesson = is_built_in and built_in(settings.course).lesson(settings.lesson)
        is_alone = lesson and (lesson.controls is not None or not lesson.has_picture)
        title = lesson.name if is_alone else _(topic.question)
        expect(user.page.locator(".cf-title")).to_have_text(title)
        if len(topic.views) > 1 and not is_alone:
            chosen = user.page.locator("[data-testid=stMain] [role=radio][aria-checked=true]").first
            assert chosen.text_content().strip() == _(topic.views[settings.view].title)
        if not topic.glossary or (settings.is_upload and settings.data.id not in uploads):
            return
        try:
            scene = compute(settings, uploads.get(settings.data.id)).scene
        except Refusal:
            assert user.player.count() == 0
            return
    said = user.player.locator(".cf-narration[aria-live]").text_content()
    if lesson and lesson.shown_while_asking is not None and user.page.locator(".cf-asking").count():
        assert (user.player.get_attribute("data-steps"), said) == ("1", "")
        return
    frame = scene.timeline.frame_at(address.frame)
    shown = [user.player.get_attribute(f"data-{name}") for name in ("step", "steps")]
    assert shown == [f"{frame}", f"{len(scene.timeline.labels)}"]
    assert user.player.locator(".cf-label").text_content() == scene.timeline.labels[frame]
    assert said == ("" if lesson and "narration" in lesson.hides else scene.narration[frame])
