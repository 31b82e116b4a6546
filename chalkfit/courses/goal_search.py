"""Try to meet a lesson's goal, in order to warn its author if students could not."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import Any

from algorithms.findings import Finding, Refusal
from chalkfit.controls.kinds import Context, Select, Several, Slider, Toggle, all_controls
from chalkfit.drawing.scene import Scene
from chalkfit.i18n import N_
from chalkfit.settings.address import Address, Frame
from chalkfit.topics.catalog import view_of

from .conditions import as_lines, holds
from .facts import Facts
from .lesson_data import lesson_experiment

#: The search ends after so many fits, or after so many seconds.
MOST_FITS, SECONDS = 400, 4


def values_to_try(now: Context, scene: Scene, free: Sequence[str]) -> dict[str, Sequence[Any]]:
    """Return the values that the control of each free setting offers, if they can be listed."""
    view, found = view_of(now.settings), dict[str, Sequence[Any]]()
    for control in all_controls([*view.controls, *view.dials], now):
        if control.setting in free and not isinstance(control, Several):
            if isinstance(control, Slider):
                found[control.setting] = scene.stops.get(control.setting, control.stops)
            elif isinstance(control, Select | Toggle):
                found[control.setting] = [*getattr(control, "options", (False, True))]
    return found


def attempts(facts: Facts, start: Address, tried: list[dict[str, Any]]) -> Iterator[Facts]:
    """Yield the facts under each of these changes, in every frame if the frame is free."""
    lesson = facts.lesson
    upload = lesson_experiment(facts.course, lesson).upload
    may_move = {"step", view_of(start.settings).sweeps} & {*lesson.free}
    for changes in tried:
        with suppress(Refusal):
            result = facts.compute((address := start.changed(**changes)).settings, upload)
            frames = [Frame("step", i) for i in range(len(result.scene.timeline.labels))]
            for frame in frames if may_move else [start.frame]:
                now = Facts(facts.course, lesson, facts.compute)
                now.pictures = facts.pictures | {"": result.facts_at(replace(address, frame=frame))}
                if "hand" in lesson.free:  # No fit by hand is better than the best fit.
                    now.pictures[""]["loss"] = now["least_loss"]
                yield now


def goal_warning(facts: Facts) -> Finding | None:
    """Return a warning if the goal holds at the start or on divergence, or if nothing meets it."""
    lesson = facts.lesson
    if not lesson.goal or lesson.asks_for_a_program:
        return None
    if all(holds(condition, facts) for condition in lesson.goal):
        sentence = N_("The goal of {lesson} is met before anything is changed.")
        return Finding("goal_met", sentence, lesson=[lesson.id])
    is_only_few_steps = all(name == "steps" and "<" in sign for name, sign, _most in lesson.goal)
    if is_only_few_steps and "stop" in facts:
        return Finding(
            "goal_diverges",
            "A run that diverges also stops after few steps. Add “stop = converged” to the goal "
            "of {lesson}.",
            lesson=[lesson.id],
        )
    start, upload = lesson_experiment(facts.course, lesson)
    scene = facts.compute(start.settings, upload).scene
    options = values_to_try(Context(start.settings, upload), scene, lesson.free)
    grid = [
        dict(zip(options, one, strict=True)) for one in islice(product(*options.values()), 10**5)
    ]
    random.Random(0).shuffle(grid)
    deadline, count, never_met = time.monotonic() + SECONDS, 0, [*lesson.goal]
    for now in attempts(facts, start, grid[:MOST_FITS]):
        unmet, count = [one for one in lesson.goal if not holds(one, now)], count + 1
        never_met = [one for one in never_met if one in unmet]
        if not unmet:
            return None
        if time.monotonic() > deadline:
            break
    sweeps = view_of(start.settings).sweeps
    if untried := [name for name in lesson.free if name not in (*options, "step", sweeps, "hand")]:
        return Finding(
            "goal_untried",
            "Chalkfit cannot try every value of {names}. Meet the goal of {lesson} yourself.",
            names=untried, lesson=[lesson.id],
        )  # fmt: skip
    return Finding(
        "goal_unmet",
        "The goal of {lesson} may be impossible: {conditions} held in none of {count:,} attempts.",
        conditions=[" & ".join(as_lines(never_met or lesson.goal).splitlines())],
        lesson=[lesson.id], count=count,
    )  # fmt: skip
