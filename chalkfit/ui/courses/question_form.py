"""The part of a lesson's form that makes it a question: its kind, its answer and its hint."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from algorithms.findings import Finding, Refusal
from chalkfit import limits
from chalkfit.controls.kinds import Context, all_controls
from chalkfit.courses import editing
from chalkfit.courses.checking import parameters, words_of
from chalkfit.courses.conditions import as_lines, from_lines
from chalkfit.courses.course import Condition
from chalkfit.courses.facts import view_at
from chalkfit.courses.goal_search import goal_warning
from chalkfit.courses.lesson_data import lesson_experiment
from chalkfit.courses.markdown import quoted_facts
from chalkfit.courses.withholding import PARTS
from chalkfit.i18n import _, worded
from chalkfit.topics.catalog import split_link
from chalkfit.ui.shell import text

from .lesson_form import Form

#: The fields of a lesson that asks for nothing.
NO_QUESTION: dict[str, Any] = {
    "expect": "", "goal": (), "free": (), "choices": (), "correct": 0, "slips": (),
    "place": "", "guess_at": (),
    "personal": False, "marked": True, "question_shows": None, "question_hides": (),
}  # fmt: skip


def question_form(form: Form) -> None:
    """Show the choice of the kind, and the fields of the chosen kind."""
    lesson = form.lesson
    kinds = {"shown": _("Demonstration"), "choices": _("Choices"), "expect": _("Typed number")}
    if "verdict" in view_at(lesson.address).facts:
        kinds["program"] = _("Own program")
    if lesson.has_picture:
        kinds |= {"goal": _("Goal"), "point": _("Place a point"), "line": _("Draw a line")}
    now = next((name for name in ("choices", "expect", "goal") if getattr(lesson, name)), "shown")
    now = lesson.place or now
    now = "program" if lesson.asks_for_a_program and "program" in kinds else now
    st.segmented_control(
        _("Kind"), kinds, format_func=kinds.__getitem__, required=True, default=now,
        label_visibility="collapsed", **form.bind("kind", now, partial(change_kind, form)),
    )  # fmt: skip
    if lesson.choices:
        choice_fields(form)
    if lesson.expect:
        number_fields(form)
    if lesson.goal:
        goal_fields(form)
    if now != "shown":
        st.text_input(_("Hint"), max_chars=limits.FIELD_CHARACTERS, **form.field("hint"))
        switches(form)


def numbers_of(form: Form) -> list[str]:
    """Return the names of the lesson's facts that are numbers."""
    return [name for name in form.listed if words_of(name) is None]


def change_kind(form: Form, kind: str | None) -> None:
    """Make the lesson one of this kind, with a first answer for the teacher to change."""
    fields, numbers = dict(NO_QUESTION), numbers_of(form)
    quoted = [name for name in quoted_facts(form.lesson.answer) if name in numbers]
    first = next(iter(quoted + numbers), "")
    match kind:
        case None:
            return
        case "program":
            fields |= editing.program_exercise(form.lesson)
        case "choices":
            fields |= {"choices": [_("Yes"), _("No")], "correct": 1}
        case "point" | "line":
            fields |= {"place": kind}
        case "expect":
            fields |= {"expect": first or "0"}
            if form.lesson.has_picture:  # Or else the answer would stand in the view.
                fields |= {"question_shows": ["picture1"]}
        case "goal" if first:
            goal: list[Condition] = [[first, "<", float(f"{form.facts[first]:.3g}")]]
            if first == "steps" and "stop" in form.facts:  # A run that diverges has few steps too.
                goal.append(["stop", "=", "converged"])
            fields |= {"goal": goal}
        case "goal":
            raise Refusal("no_facts", "This view has no number to ask for.")
    form.change(form.lesson.takes_an_answer or bool(form.lesson.goal), **fields)


def choice_fields(form: Form) -> None:
    """Show the choices, and which one is right."""

    def read(typed: str) -> list[str]:
        choices = [line.strip() for line in typed.splitlines() if line.strip()]
        if len(choices) < 2:
            raise Refusal("few_choices", "A question needs at least two choices.")
        return choices

    choices, correct = form.lesson.choices, form.lesson.correct
    st.text_area(_("The choices: one to a line"), **form.field("choices", "\n".join, read))
    names = {i: f"{i}: {choice}" for i, choice in enumerate(choices, start=1)}
    bound = form.bind(
        f"correct-{hash(tuple(choices))}", correct, lambda new: form.change(correct=new)
    )
    place = correct - 1 if correct in names else None
    st.selectbox(
        _("The right answer"), names, place, names.__getitem__, placeholder=_("Choose"), **bound
    )


def number_fields(form: Form) -> None:
    """Show the right number, which is a fact, a constant or a formula, and its tolerance."""
    options = list(dict.fromkeys([*numbers_of(form), form.lesson.expect]))
    st.selectbox(
        _("The right answer"), options, options.index(form.lesson.expect),
        lambda name: form.listed.get(name, name), accept_new_options=True,
        help=_("Choose a fact. Or type a number, or a formula such as 2 * weight_1."),
        **form.field("expect", given_as=""),
    )  # fmt: skip
    percent = form.field("tolerance", lambda share: 100.0 * share, lambda given: given / 100)
    st.number_input(_("Tolerance (%)"), 0.0, 100.0, step=0.5, format="%g", **percent)


def setting_label(link: str, name: str) -> str:
    """Return a setting's name in links, after the label of its control if it has one."""
    with suppress(Refusal, KeyError):
        if label := split_link(link)[0].settings.declarations()[name].label:
            return f"{_(label)} ({name})"
    return name


def settings_with_controls(form: Form) -> list[str]:
    """Return the settings for which the lesson's view has a control, beginning with its dials."""
    address, upload = lesson_experiment(form.facts.course, form.lesson)
    view, known = view_at(form.lesson.address), parameters(form.lesson.address)
    controls = all_controls([*view.dials, *view.controls], Context(address.settings, upload))
    return [control.setting for control in controls if control.setting in known]


def goal_fields(form: Form) -> None:
    """Show the goal's conditions and free settings, and a warning if it cannot be met."""
    lesson = form.lesson
    conditions = form.field("goal", as_lines, from_lines)
    st.text_area(_("The goal: one condition to a line"), height=80, **conditions)
    settings = [*settings_with_controls(form), *parameters(lesson.address), *lesson.free]
    st.multiselect(
        _("The settings that may change"),
        list(dict.fromkeys(settings)),
        format_func=partial(setting_label, lesson.address),
        placeholder=_("Choose"),
        **form.field("free", list, given_as="default"),
    )
    if lesson.free and (warning := checked_goal(form)):
        with st.container(key="noticefile-goal"):
            text.message(worded(warning))


def checked_goal(form: Form) -> Finding | None:
    """Return the warning on the goal. The search takes seconds, so its last result is kept."""
    lesson, session = form.lesson, form.session
    subject = repr(
        (lesson.id, lesson.address, lesson.file, lesson.goal, lesson.free, lesson.values)
    )
    if session.checked_goal[0] != subject:
        with st.spinner(_("Trying to meet the goal")):
            session.checked_goal = subject, goal_warning(form.facts)
    return session.checked_goal[1]


def switches(form: Form) -> None:
    """Show whether the question is marked, withholds the results, and has personal data."""
    lesson = form.lesson
    if lesson.takes_an_answer:
        help = _("If not, it is a prediction, and the student sees the answer at once.")
        st.toggle(_("It counts as homework"), help=help, **form.field("marked"))
    if lesson.takes_an_answer and lesson.has_picture:

        def withhold(on: bool) -> None:
            nothing = [*PARTS] if lesson.is_prediction else None  # A prediction always has a cover.
            form.change(question_shows=["picture1"] if on else nothing, question_hides=())

        shown = lesson.shown_while_asking
        is_on = shown is not None and bool({*PARTS} - {*shown})
        label = _("Show only the first picture until it is answered")
        st.toggle(label, is_on, **form.bind("withheld", is_on, withhold))
    if lesson.is_exercise and (lesson.has_picture or lesson.has_random_values):
        st.toggle(_("Each student's id gives their own data"), **form.field("personal"))
