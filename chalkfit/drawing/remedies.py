"""Notices and remedies that serve every model."""

from dataclasses import replace

from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _, worded
from chalkfit.i18n.formatting import short

from .scene import Notice, Remedy, Scene


def drop_last(data: Dataset, names: list[str]) -> list[Remedy]:
    """Leave out the column behind the last of these features, if that leaves another."""
    culprits = [f for f in data.features if f.name in names or f.column in names]
    kept = tuple(
        dict.fromkeys(
            f.source for f in data.features if culprits and f.source != culprits[-1].source
        )
    )
    if not kept:
        return []
    return [
        Remedy(_("Leave out “{name}”").format(name=culprits[-1].column[:24]), {"features": kept})
    ]


#: The notes on a dataset that `with_data_notes` always shows.
BESIDE_THE_PICTURE = ("other_classes", "guessed_target")


def with_data_notes(scene: Scene, data: Dataset) -> Scene:
    """With what nobody may miss: that many rows are left out, or that the target is a guess."""
    captions, notices = [], []
    for note in data.notes:
        facts = note.fields
        if note.kind == "guessed_target":
            captions.append(worded(note))
        elif note.kind == "other_classes":
            label = _("“{name}” against the rest").format(name=short(data.classes[1], 24))
            notices.append(Notice(note, [Remedy(label, {"rest": True})]))
        elif note.kind == "dropped" and 4 * facts["count"] > facts["total"]:
            fill = Remedy(_("Fill the gaps"), {"missing": "fill"})
            notices.append(Notice(note, [fill] if facts["fillable"] else []))
    if notices:
        total, used = notices[0].finding.fields["total"], notices[-1].finding.fields["used"]
        captions.insert(0, _("{used:,} of {total:,} rows are used.").format(used=used, total=total))
    return replace(scene, captions=captions + scene.captions, notices=notices + scene.notices)
