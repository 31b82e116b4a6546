"""Random walks over addresses, by everything that a user can do to one."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.findings import Refusal
from chalkfit.controls import kinds
from chalkfit.drawing.frames import in_frame
from chalkfit.drawing.point_tools import undone
from chalkfit.drawing.scene import Gesture
from chalkfit.settings.address import Address, Frame
from chalkfit.topics.catalog import TOPICS, compute, view_of

PAGES = [page for page, topic in TOPICS.items() if topic.mathematics]
#: Only to keep a walk quick.
MOST = {"size": 300, "steps": 2_000, "classes": 7, "length": 20}
SLOW_DATA = {"digits"}


def controls_in(items, now):
    for item in kinds.applying(items, now):
        if isinstance(item, kinds.Group):
            yield from controls_in(item.items, now)
        elif not isinstance(item, kinds.Note | kinds.PointForm):
            yield item


def value_for(control, settings, luck):
    match control:
        case kinds.Several():
            return tuple(option for option in control.options if luck.random() < 0.6)
        case kinds.Select():
            return luck.choice([option for option in control.options if option not in SLOW_DATA])
        case kinds.Slider():
            return luck.choice(
                [v for v in control.stops if (v or 0) <= MOST.get(control.setting, np.inf)]
            )
        case kinds.NumberBox() if isinstance(control.low, int):
            return luck.randint(control.low, min(control.high, MOST.get(control.setting, 30)))
        case kinds.NumberBox():
            return float(
                np.clip(luck.gauss(0, 1) * luck.choice([1, 100]), control.low, control.high)
            )
        case kinds.TextBox():
            return luck.choice(["", "free money now", "+ - +\n- + +\n+ + -", "+ - + - + + -"])
    return not control.shows(settings)


def gesture_on(scene, luck):
    """A button, a dial, or a place in a picture, perhaps with one of its marks."""
    gestures = [Gesture(tool.id) for tool in scene.tools if tool.kind == "button" and tool.enabled]
    gestures += [Gesture(d["setting"], value=luck.choice(d["stops"])) for d in scene.dials]
    for panel in scene.panels:
        x, y = (
            luck.uniform(*panel.layout.get(axis, {}).get("range", (0, 1)))
            for axis in ("xaxis", "yaxis")
        )
        placing = [t.id for t in scene.tools if t.kind == "place" and panel is scene.panels[0]]
        gestures += [Gesture(tool, x, y) for tool in filter(None, (panel.click, *placing))]
        for trace in (in_frame(trace, -1) for trace in panel.traces):
            tools = [*trace.get("meta", {}).values()]
            for tool in tools + ["remove"] * ("move" in tools):
                if marks := [*np.ravel(trace.get("customdata", [-1]))]:
                    gestures.append(Gesture(tool, x, y, int(luck.choice(marks))))
    return luck.choice(gestures or [Gesture("")])


def next_step(address, outcome, luck):
    """A name, and a function of the address."""
    settings, topic = address.settings, TOPICS[address.settings.page]
    other = TOPICS[luck.choice(PAGES)].settings()
    steps = [
        ("view", lambda a: a.changed(view=luck.choice([*topic.views]))),
        ("undo", lambda a: a.changed(**undone(settings))),
        ("page", lambda _a: Address(other.changed(**settings.data.values))),
    ][: luck.choice([1, 2, 3])]
    if controls := [*controls_in(view_of(settings).controls, kinds.Context(settings))]:
        control = luck.choice(controls)
        value = value_for(control, settings, luck)
        steps += [(f"{control.setting} = {value!r}", partial(control.apply, value=value))] * 5
    if isinstance(outcome, Refusal):
        remedies = topic.remedies_for(settings, outcome.kind)
        steps += [("example", lambda _a: Address(topic.settings().changed(view=settings.view)))] * 5
    else:
        scene, gesture = outcome.scene, gesture_on(outcome.scene, luck)
        frame = Frame("step", luck.randrange(len(scene.timeline.labels)))
        remedies = [remedy for notice in scene.notices for remedy in notice.remedies]
        steps += [(f"{gesture}", partial(scene.apply, gesture=gesture))] * 4
        steps += [(f"{frame}", partial(replace, frame=frame))]
    return luck.choice(steps + [(f"remedy: {r.label}", r.apply) for r in remedies] * 2)


def outcome_at(address):
    try:
        return compute(address.settings)
    except Refusal as refusal:
        return refusal


def walk(page, luck, length):
    """Each step's name, the address that it leads to, and the result or the refusal there."""
    address = Address(TOPICS[page].settings().changed(view=luck.choice([*TOPICS[page].views])))
    outcome = outcome_at(address)
    for _ in range(length):
        name, step = next_step(address, outcome, luck)
        try:
            address = step(address)
        except Refusal as refusal:  # the page stays, and says why
            if refusal.kind not in ("code_text", "limit", "dial"):
                raise
            continue
        yield name, address, (outcome := outcome_at(address))
