"""Write a `Scene` as the JSON that the player reads. static/types.d.ts describes that JSON."""

import base64
from copy import deepcopy
from dataclasses import asdict
from functools import reduce
from operator import getitem
from typing import Any

import numpy as np
import orjson

from algorithms.arrays import Array
from chalkfit.drawing.scene import Growing, Moving, Panel, Scene, Staged
from chalkfit.drawing.tex import SLOT
from chalkfit.drawing.trends import in_play
from chalkfit.i18n import _, worded

from .terms import mark_terms, pack_terms

#: A number beyond this is outside every picture.
LARGEST = 1e100
#: A track has 32-bit numbers if its largest one lies in this range, and 64-bit numbers otherwise.
RANGE_OF_32_BITS = 1e-20, 1e36


def pack(scene: Scene) -> str:
    """Return the scene as JSON. What all frames share is written only once."""
    return to_json(
        {
            "panels": [pack_panel(panel) for panel in scene.panels],
            "timeline": vars(scene.timeline),
            "formulas": pack_formulas(scene),
            "narration": scene.narration,
            "in_play": in_play(scene.in_play, scene.timeline.seconds),
            "terms": pack_terms(scene),
            "captions": scene.captions,
            "findings": [worded(notice.finding) for notice in scene.notices],
            "card": scene.card and asdict(scene.card),
            "split": scene.split,
            "tools": [tool._asdict() for tool in scene.tools],
            "dials": scene.dials,
            "words": words(),
        }
    )


def to_json(value: Any) -> str:
    """Return JSON for a value that may hold arrays. A number that is not finite becomes null."""
    return orjson.dumps(value, numpy_to_json, orjson.OPT_SERIALIZE_NUMPY).decode()


def words() -> dict[str, str]:
    """Return the player's labels and messages in the current language."""
    return {
        "play": _("Play"),
        "pause": _("Pause"),
        "restart": _("Restart"),
        "back": _("Step back"),
        "forward": _("Step forward"),
        "timeline": _("Timeline"),
        "menu": _("Share"),
        "link": _("Copy link"),
        "copied": _("The link is copied."),
        "selected": _("The link is selected: copy it."),
        "pin": _("Keep this run for comparison"),
        "present": _("Present"),
        "invite": _("QR code"),
        "leave": _("Leave"),
        "add": _("Add to course"),
        "embed": _("Put it on a web page"),
        "embedded": _("Upload the file beside your page, and paste this into the page."),
        "video": _("Save the play as a video"),
        "filming": _("Making the video"),
        "no_video": _("This browser cannot record a video."),
        "speed": _("Speed"),
        "auto": _("auto"),
        "typed": _("Type a value"),
        "number": _("That is not a number."),
        "comma": _("That comma may group thousands or mark decimals. Write it as 1500 or as 1.5."),
        "working": _("Fitting"),
        "down": _("The connection to the server is lost. Reconnecting; your last change is kept."),
        "edit": _("Edit points"),
        "matrices": _("Show the numbers"),
        "tools": _("What a click on the picture does"),
    }


def pack_panel(panel: Panel) -> dict[str, Any]:
    """Pack a figure. Each attribute that changes between frames moves from its trace to a track."""
    tracks: list[dict[str, Any]] = []

    def without_tracks(attributes: dict[str, Any], trace: int, path: list[str]) -> dict[str, Any]:
        kept = {}
        for key, value in attributes.items():
            if isinstance(value, Moving | Growing | Staged):
                tracks.append({"trace": trace, "path": [*path, key]} | pack_track(value))
            else:
                kept[key] = (
                    without_tracks(value, trace, [*path, key]) if isinstance(value, dict) else value
                )
        return kept

    return vars(panel) | {
        "traces": [without_tracks(trace, i, []) for i, trace in enumerate(panel.traces)],
        "tracks": tracks,
        "without_webgl": panel.without_webgl and pack_panel(panel.without_webgl),
        "on_a_phone": panel.on_a_phone and pack_panel(panel.on_a_phone),
    }


def pack_track(value: Moving | Growing | Staged) -> dict[str, Any]:
    """Pack the values that one attribute has in all frames."""
    if isinstance(value, Growing):
        numbers = pack_numbers(np.asarray(value.values))
        return {"kind": "growing", "ends": value.counts, "glide": value.glide} | numbers
    if isinstance(value, Moving):
        ends = np.cumsum([len(frame) for frame in value.frames])
        numbers = pack_numbers(np.concatenate(value.frames))
        return {"kind": "moving", "ends": ends, "glide": value.glide} | numbers
    texts = [to_json(frame) for frame in value.frames]
    distinct = dict(zip(texts, value.frames, strict=True))
    place = {text: i for i, text in enumerate(distinct)}
    return {"kind": "staged", "values": [*distinct.values()], "index": [place[t] for t in texts]}


def pack_numbers(values: Array) -> dict[str, Any]:
    """Pack numbers as differences from an offset, which keeps close timestamps distinct."""
    values = np.where(np.abs(values) < LARGEST, values, np.nan)
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
    offset = float(low) if high - low < abs(low) / 100 else 0.0
    size = 4 if RANGE_OF_32_BITS[0] < (max(-low, high) or 1) < RANGE_OF_32_BITS[1] else 8
    data = base64.b64encode((values - offset).astype(f"<f{size}").tobytes()).decode()
    return {"offset": offset, "size": size, "data": data}


def traces_in_frame(panel: dict[str, Any], frame: int) -> list[dict[str, Any]]:
    """Return the traces of a packed panel in one frame. render/tracks.js does the same."""
    traces = deepcopy(panel["traces"])
    for track in panel["tracks"]:
        *parents, name = track["path"]
        reduce(getitem, parents, traces[track["trace"]])[name] = value_in_frame(track, frame)
    return list(traces)


def value_in_frame(track: dict[str, Any], frame: int) -> Any:
    """Return the value of a packed track in one frame. A single frame holds for all."""
    if track["kind"] == "staged":
        return track["values"][track["index"][min(frame, len(track["index"]) - 1)]]
    numbers = np.frombuffer(base64.b64decode(track["data"]), f"<f{track['size']}").astype(float)
    numbers += track["offset"]
    ends, frame = [0, *track["ends"]], min(frame, len(track["ends"]) - 1)
    start = 0 if track["kind"] == "growing" else ends[frame]
    return numpy_to_json(numbers[start : ends[frame + 1]]) or [None]


def numpy_to_json(value: Any) -> Any:
    """Convert a NumPy value to plain Python for JSON. A number that is not finite becomes None."""
    array = np.asarray(value)
    if array.dtype.kind == "f":
        return np.where(np.isfinite(array), array, None).tolist()  # type: ignore[call-overload]
    if array.dtype.kind == "O":
        raise TypeError(f"A scene cannot hold {value!r}.")
    return array.tolist()


def pack_formulas(scene: Scene) -> dict[str, Any]:
    """Pack each distinct formula once with empty slots, and each frame's values for the slots."""
    templates: dict[str, int] = {}
    frames = [
        [
            [templates.setdefault(SLOT.sub("⟦⟧", piece), len(templates)), SLOT.findall(piece)]
            for piece in pieces
        ]
        for pieces in scene.formulas
    ]
    glossary = tuple(scene.glossary)
    return {"templates": [mark_terms(tex, glossary) for tex in templates], "frames": frames}
