"""The choices that change one column's type, or settle a doubt about it."""

from typing import Any, NamedTuple

from algorithms.findings import Finding
from chalkfit.i18n import _
from chalkfit.i18n.formatting import short

from .reading.labels import loose, respellings
from .upload import Upload


class Settlement(NamedTuple):
    """A button, and the options of `read_table` that it leads to."""

    label: str
    options: dict[str, Any]


def with_choices(file: Upload, column: str, **choices: Any) -> dict[str, Any]:
    """The file's options with these choices for a column. A new type starts afresh."""
    columns = file.options.get("columns", {})
    before = columns.get(column, {})
    if "type" in choices:
        before = {key: value for key, value in before.items() if key == "missing"}
    return file.options | {"columns": columns | {column: before | choices}}


def settlements(file: Upload, doubt: Finding) -> list[Settlement]:
    """One click for each likely meaning."""
    if "column" not in doubt.fields:
        return []
    [column], [cell] = doubt.fields["column"], doubt.fields["cell"]
    missing = [*file.source.table.types[column].missing, cell]

    def choice(label: str, **choices: Any) -> Settlement:
        return Settlement(label, with_choices(file, column, **choices))

    as_missing = _("Treat “{cell}” as missing").format(cell=short(cell, 16))
    match doubt.kind:
        case "stray_word":
            label = as_missing if doubt.fields["distinct"] == 1 else _("Read as numbers")
            return [choice(label, type="number"), choice(_("It is a category"), type="category")]
        case "missing_or_class":
            return [choice(as_missing, missing=missing)]
        case "ambiguous_number":
            return [
                Settlement(example, file.options | {"decimal": mark})
                for mark, example in ((".", "1,234.5"), (",", "1.234,5"))
            ]
        case "ambiguous_date":
            labels = _("The month is first"), _("The day is first")
            pairs = zip(labels, doubt.fields["formats"], strict=True)
            return [choice(label, type="date", dates=format) for label, format in pairs]
        case "similar_labels":
            found = file.source.table.frame[column].value_counts().index
            earlier = file.source.table.types[column].merged
            merged = respellings(found, loose)
            merged |= {label: merged.get(other, other) for label, other in earlier.items()}
            return [choice(_("Merge them"), merged=merged)]
    return []
