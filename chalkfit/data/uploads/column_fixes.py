"""The choices that change a column's type, answer a question, or undo a correction."""

from dataclasses import replace
from typing import Any, NamedTuple

from algorithms.findings import Finding
from chalkfit.data.reading.column_notes import CORRECTIONS
from chalkfit.data.reading.values.labels import loose, respellings
from chalkfit.data.table import DataError
from chalkfit.i18n import _
from chalkfit.i18n.formatting import short

from .upload import Upload


class ReadingChoice(NamedTuple):
    """The label of a button, and the options of `read_table` that it leads to."""

    label: str
    options: dict[str, Any]


def with_choices(file: Upload, column: str, **choices: Any) -> dict[str, Any]:
    """Return the file's options with these choices for a column.

    A new type discards the column's earlier choices, except for its missing values.
    """
    columns = file.options.get("columns", {})
    before = columns.get(column, {})
    if "type" in choices:
        before = {key: value for key, value in before.items() if key == "missing"}
    return file.options | {"columns": columns | {column: before | choices}}


def choices_for(file: Upload, note: Finding) -> list[ReadingChoice]:
    """Return a choice for each likely answer to a note, or one that undoes its correction."""
    return (
        choices_for_column(file, note) if "column" in note.fields else choices_for_rows(file, note)
    )


def choices_for_rows(file: Upload, note: Finding) -> list[ReadingChoice]:
    """Return the choices for a note about rows."""
    now, rows = file.source.table.options, note.fields.get("rows", [])

    def choice(label: str, **options: Any) -> ReadingChoice:
        return ReadingChoice(label, file.options | options)

    is_header, is_case = _("It is the header"), _("It is a case")
    match note.kind:
        case "summary_rows" | "header_again" | "footnote" | "left_out":
            return [choice(_("Use as data"), left_out=sorted({*now["left_out"]} - {*rows}))]
        case "possible_summary":
            return [
                choice(_("Leave it out"), left_out=sorted({*now["left_out"], *rows})),
                choice(is_case, left_out=now["left_out"]),
            ]
        case "described":
            unchanged = {key: now[key] for key in ("header_rows", "first_row")}
            return [choice(_("Use as data"), skip=0, **unchanged)]
        case "two_row_header":
            return [
                choice(_("Use only the lower row"), header_rows=1, first_row=now["first_row"] + 1)
            ]
        case "possible_header":
            return [choice(is_header, header=True), choice(is_case, header=False)]
        case "number_header":
            return [choice(is_case, header=False)]
        case "no_header":
            return [choice(is_header, header=True)]
        case "merged_cells":
            return [choice(_("Only in its first row"), fill_merged=False)]
        case "read_as_saved":
            return [choice(_("Read it again"))]
    return []


def choices_for_column(file: Upload, doubt: Finding) -> list[ReadingChoice]:
    """Return the choices for a note about one column."""
    [column], [cell] = doubt.fields["column"], doubt.fields.get("cell", [""])
    if not (kind := file.source.table.types.get(column)):
        return []
    missing = [*kind.missing, *doubt.fields.get("cells", [cell])]

    def choice(label: str, **choices: Any) -> ReadingChoice:
        return ReadingChoice(label, with_choices(file, column, **choices))

    as_missing = _("Treat “{cell}” as missing").format(cell=short(cell, 16))
    match doubt.kind:
        case "stray_word":
            label = as_missing if doubt.fields["distinct"] == 1 else _("Read as numbers")
            return [choice(label, type="number"), choice(_("It is a category"), type="category")]
        case "mixed_notations":
            return [choice(_("Such cells are missing values"), type="number")]
        case "possible_code" | "possible_zero":
            return [
                choice(_("It is a missing value"), missing=missing),
                choice(_("It is a measurement"), missing=[*kind.missing]),
            ]
        case "missing_code":
            return [choice(_("It is a measurement"), missing=[])]
        case "merged_labels":
            return [choice(_("Keep them apart"), merged={})]
        case "notation" | "minutes":
            return [choice(_("It is a category"), type="category")]
        case "century":
            first, last = doubt.fields["first"], doubt.fields["last"]
            other = last - 100 if first >= 2000 else 2099
            return [choice(_("Another century"), last_year=other)]
        case "missing_or_class":
            return [choice(as_missing, missing=missing)]
        case "ambiguous_number":
            return [
                ReadingChoice(example, file.options | {"decimal": mark})
                for mark, example in ((".", "1,234.5"), (",", "1.234,5"))
            ]
        case "ambiguous_date":
            labels = _("The month is first"), _("The day is first")
            pairs = zip(labels, doubt.fields["formats"], strict=True)
            return [choice(label, type="date", dates=format) for label, format in pairs]
        case "similar_labels":
            found = file.source.table.frame[column].value_counts().index
            merged = respellings(found, loose)
            merged |= {label: merged.get(other, other) for label, other in kind.merged.items()}
            return [choice(_("Merge them"), merged=merged)]
    return []


def is_linked_by(file: Upload, id: str) -> bool:
    """Return whether a link's id names this file, with or without the reader's corrections."""
    notes = [note for note in file.source.table.notes if note.kind in CORRECTIONS]
    if file.id == id or not notes:
        return file.id == id
    as_written = {"left_out": [], "header_rows": 1, "merge_labels": False} | file.options
    try:
        for note in notes:
            if note.kind in ("missing_code", "notation", "minutes", "number_header"):
                as_written = choices_for(replace(file, options=as_written), note)[0].options
        for [column] in (note.fields["column"] for note in notes if note.kind == "century"):
            as_written = with_choices(replace(file, options=as_written), column, last_year=0)
        return Upload.read(file.name, file.content, as_written).id == id
    except DataError:
        return False
