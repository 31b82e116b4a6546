"""A teacher and three phones."""

import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from devtools.server import serving
from devtools.slow_network import delayed
from tests.ui.test_course import PHONE, clicker, turn

pytestmark = pytest.mark.slow

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def start_class(teacher):
    """Start a class while presenting, and return its code."""
    teacher.press("Start a class")
    (code := teacher.page.locator(".cf-class-dialog strong")).wait_for()
    expect(teacher.page.locator(".cf-class-dialog img")).to_have_attribute("src", re.compile("svg"))
    text = code.inner_text()
    teacher.page.keyboard.press("PageDown")
    return text


def join(visit, code, url):
    phone = visit(None, url, fresh=True, **PHONE)
    phone.page.goto(f"{url}/join?room={code}")
    phone.sees("Following the teacher")
    return phone


def forget_lost_connections(*users):
    for user in users:
        user.faults[:] = [
            one for one in user.faults if not re.search("WebSocket|net::ERR|disconnected", one)
        ]


def test_a_class_follows_votes_and_outlives_a_restart(visit):
    with serving() as first:
        teacher = visit("linear?v=2&step=0&lesson=valley", first.url, **PROJECTOR)
        teacher.press("Present")
        code = start_class(teacher)
        one, two = (join(visit, code, first.url) for _phone in "12")
        three = visit(None, first.url, fresh=True, **PHONE)
        three.page.goto(f"{first.url}/join")
        three.page.get_by_role("textbox").fill(code.lower())
        three.press("Join")
        teacher.sees(f"Class {code}: 3 here, 0 answered")

        one.press("Yes, in a straight line")
        one.press("No, its path will turn")
        two.press("Yes, in a straight line")
        teacher.sees("2 answered")
        two.page.reload()
        two.sees("Your vote is counted")
        expect(teacher.page.locator("[data-votes='1']")).to_have_count(0)
        assert "It turns" not in two.page.content()
        three.page.goto("about:blank")
        teacher.sees("2 here, 2 answered")

    with serving(port=first.port):
        teacher.sees("2 here, 2 answered")
        three.page.goto(f"{first.url}/join?room={code}")
        three.press("No, its path will turn")
        teacher.sees("3 here, 3 answered")
        teacher.idle()
        teacher.page.keyboard.press("PageDown")
        for user in (teacher, one):
            expect(user.page.locator("[data-votes='2']")).to_contain_text("No, its path")
        clicker(teacher, ("PageDown", "Pause"), ("PageDown", "It turns."))
        one.sees("Right.")
        two.sees("Not quite.")

        teacher.seek(7)
        expect(one.player).to_have_attribute("data-step", "7")
        turn(two, "Learning rate", "0.05")
        two.sees("You are on your own")
        turn(teacher, "Learning rate", "0.3")
        rates = [user.player.get_by_role("textbox", name="Learning rate") for user in (one, two)]
        expect(rates[0]).to_have_value("0.3")
        expect(rates[1]).to_have_value("0.05")
        two.press("Back to the class")
        expect(rates[1]).to_have_value("0.3")

        teacher.reload()
        teacher.press("Present")
        teacher.sees("It turns.")
        teacher.page.locator(".cf-class").click()
        votes = pd.read_csv(
            io.BytesIO(teacher.download(lambda: teacher.press("Download the votes")))
        )
        assert votes[["lesson", "answer"]].to_numpy().tolist() == [
            ["Two weights at once", answer] for answer in (1, 2, 2)
        ]
        teacher.press("End the class")
        one.sees("The class has ended.")
        forget_lost_connections(teacher, one, two, three)
        for user in (teacher, one, two, three):
            user.page.goto("about:blank")


def test_own_practice_has_the_same_numbers_on_phones_and_asking_again_keeps_the_votes(
    visit, server
):
    teacher = visit("lessons?course=mine")
    teacher.choose("Add a built-in lesson", "Practice: a prediction")
    teacher.press("Present")
    phone = join(visit, start_class(teacher), server.url)
    expect(phone.page.locator(".cf-question")).to_have_text(
        teacher.page.locator(".cf-question").text_content()
    )
    for answer in ("11", "22"):
        teacher.sees("0 answered")
        expect(phone.player).not_to_contain_text("is counted")
        turn(phone, "Your answer", answer)
        teacher.sees("1 answered")
        teacher.page.keyboard.press("PageDown")
        expect(phone.player.get_by_role("textbox")).to_be_hidden()
        teacher.page.keyboard.press("PageUp")
    teacher.page.locator(".cf-class").click()
    votes = pd.read_csv(io.BytesIO(teacher.download(lambda: teacher.press("Download the votes"))))
    assert votes[["vote", "answer"]].to_numpy().tolist() == [[1, 11], [2, 22]]


def test_lines_drawn_on_phones_appear_on_the_teachers_picture(visit, server):
    teacher = visit("logistic?v=2&data=melons&solver=newton&step=0&lesson=your-boundary")
    teacher.press("Present")
    phone = join(visit, start_class(teacher), server.url)
    phone.sees("Drag across the picture")
    phone.drag(0, (0.9, 8), (0.96, 11))
    phone.press("Vote")
    teacher.sees("1 answered")

    def guesses():
        return [trace for trace in teacher.traces(0) if "guess" in trace.get("name", "")]

    assert guesses() == []
    teacher.page.keyboard.press("PageDown")
    teacher.until(guesses)
    (x1, x2), (y1, y2) = guesses()[0]["x"], guesses()[0]["y"]
    assert y1 + (0.93 - x1) * (y2 - y1) / (x2 - x1) == pytest.approx(9.5, abs=0.1)
    clicker(teacher, ("PageDown", "Pause"), ("PageDown", "The black line"))
    assert len(guesses()) == 1


def test_the_class_gets_the_teachers_file_only_while_it_is_presented(visit, server):
    teacher = visit("data")
    teacher.upload("mine.csv", "hours,mark\n1,3\n2,5\n3,7\n5,12\n")
    teacher.go("linear")
    teacher.player.locator(".cf-menu summary").click()
    teacher.press("Present")
    with delayed(server.port, 0.1) as slow:
        phone = join(visit, start_class(teacher), slow.url)
        phone.sees("hours")
        before = phone.player.locator(".cf-label").inner_text()
        turn(phone, "L2 penalty", "1")
        phone.sees("You are on your own")
        expect(phone.player.locator(".cf-label")).not_to_have_text(before)
        phone.press("Back to the class")
        teacher.page.keyboard.press("Escape")
        teacher.choose("Data", "A wave")
        teacher.page.wait_for_timeout(500)
        phone.sees("hours")
        phone.page.goto("about:blank")
