"""The notes that the reader makes about a column. Each names it in its `column` field."""

from algorithms.findings import Finding
from chalkfit.data.table import Table
from chalkfit.i18n import N_

#: These ask for a decision.
DOUBTS = {
    "mixed_marks": N_(
        "{column} mixes decimal points and decimal commas, as in row {row}: {cell}. "
        "It stays text until the file is corrected."
    ),
    "mixed_units": N_(
        "{column} mixes the units {units}, as in row {row}: {cell}. It stays text until the file "
        "is corrected."
    ),
    "mixed_scales": N_(
        "{column}, row {row}: {cell} lacks the {unit} that others have, so its scale is unclear. "
        "The column stays text until the file is corrected."
    ),
    "mixed_notations": N_(
        "{column}, row {row}: {cell} is not written like {usual}, so its scale is unclear. "
        "The column stays text until you choose."
    ),
    "ambiguous_number": N_(
        "{column}, row {row}: the mark in {cell} may be a decimal mark or a thousands "
        "mark. The column stays text until you choose the decimal mark."
    ),
    "ambiguous_date": N_(
        "{column}, row {row}: in {cell} the day or the month may come first. The column stays "
        "text until you choose."
    ),
    "stray_word": N_(
        "{column}, row {row}: {cell} is not a number (cells like it: {count}). The "
        "column stays text until you choose."
    ),
    "missing_or_class": N_(
        "{column}, row {row}: {cell} is kept as a category, though it may mean a missing value."
    ),
    "similar_labels": N_(
        "{column}, row {row}: {cell} differs from {usual} only in case, spacing or the form of its "
        "characters. They count as different categories unless you merge them."
    ),
    "possible_zero": N_(
        "{column} is 0 in {count:,} rows, and its other values go from {low:g} to {high:g}. "
        "The zeros are used as measurements, though they may mean a missing value."
    ),
    "possible_code": N_(
        "{column}, row {row}: is {cells} a code for a missing value? The other values go from "
        "{low:g} to {high:g}."
    ),
}
#: These only report what was done.
REPORTS = {
    "missing": N_("{column}: {cells} counts as missing. Rows: {rows}."),
    "empty_cells": N_("Rows where {column} is empty: {rows}."),
    "infinite": N_("{column}, row {row}: {cell} is not a finite number, and counts as missing."),
    "negative": N_("{column}, row {row}: {cell} is read as a negative number."),
    "percent": N_("{column}: percentages are read so that 45% is 0.45."),
    "unit": N_("{column} is read as numbers, in {unit}."),
    "respelled": N_("{column}: {cell} and {usual} are one label in two Unicode forms."),
    "missing_code": N_(
        "{column}: {cells} is read as a code for a missing value (cells: {count:,})."
    ),
    "merged_labels": N_(
        "{column}: {cell} is read as {usual}, as they differ only in case, spacing or width "
        "(cells: {count:,})."
    ),
    "notation": N_("{column} is read as numbers: {cell} is {number:g}."),
    "minutes": N_("{column} is read as minutes: {cell} is {number:g}."),
    "century": N_("{column}: years of two digits are read as {first} to {last}."),
}
#: Nothing is fitted until the user has answered these, since either guess could be far wrong.
QUESTIONS = ("possible_code", "possible_summary", "possible_header")
#: These notes say that the reader changed the data. They are shown beside every picture that uses
#: it. Those that change a fit most come first.
CORRECTIONS = (
    "read_as_saved", "summary_rows", "missing_code", "merged_labels", "header_again", "footnote",
    "left_out", "described", "two_row_header", "number_header", "no_header", "merged_cells",
    "notation", "minutes", "century",
)  # fmt: skip
#: The doubts that keep numbers or dates as text.
UNSETTLED = (
    "stray_word", "mixed_marks", "mixed_units", "mixed_scales", "ambiguous_number",
    "ambiguous_date", "mixed_notations",
)  # fmt: skip


def doubt_about(table: Table, name: str) -> Finding | None:
    """Return the note on why a column of mostly numbers or dates is still text, if any."""
    found = (n for n in table.notes if n.kind in UNSETTLED and n.fields["column"] == [name])
    return next(found, None)


def column_note(column: str, kind: str, **fields: object) -> Finding:
    """Return the note of this kind about a column."""
    sentence = (DOUBTS | REPORTS)[kind]
    return Finding(
        "missing" if kind == "empty_cells" else kind, sentence, column=[column], **fields
    )


def is_doubt(note: Finding) -> bool:
    """Return whether the user should look at a note before going on."""
    return note.kind in (*DOUBTS, *QUESTIONS, "infinite")
