"""Turn a table and the user's choices into a dataset.

A step that drops rows or fills gaps adds a note, which the page shows. Test rows are split off
later, because one dataset serves many splits: see `sampling.py` and `folds.py`.
"""

from chalkfit.data.dataset import Dataset
from chalkfit.data.source import Source
from chalkfit.data.table import DataError
from chalkfit.i18n import language
from chalkfit.settings.data import DataSettings, Need
from chalkfit.settings.page import Settings

from .steps.classes import choose_classes, drop_other_classes
from .steps.edits import apply_edits
from .steps.encode import encode
from .steps.gaps import drop_incomplete_rows, fill_gaps
from .steps.roles import check_roles, repeat_counted_rows, split_trials
from .steps.select import select_columns


def run_steps(source: Source, settings: DataSettings, need: Need) -> Dataset:
    """Run the steps in order. Each returns a new value and leaves its input unchanged."""
    data = select_columns(source, settings, need)
    data = choose_classes(data)
    data = fill_gaps(data)
    data = drop_incomplete_rows(data)
    data = check_roles(data)
    data = apply_edits(data)
    data = drop_other_classes(data)  # This comes after the edits, which can change a row's class.
    data = repeat_counted_rows(data)
    data = split_trials(data)
    return encode(data)


def prepare(source: Source, settings: DataSettings, need: Need) -> Dataset:
    """Return the dataset that the settings describe, or raise a `DataError`.

    If the target does not suit the page and was only guessed, the error says that too.
    """
    try:
        return run_steps(source, settings, need)
    except DataError as error:
        fields = error.finding.fields
        # A question about how to read the target is answered first, and needs no other target.
        is_about_target = error.kind == "wrong_task" and fields and "question" not in fields
        if is_about_target and source.guess and settings.target is None:
            raise DataError(
                error.kind, "{reason} {guess}", reason=error.finding, guess=source.guess
            ) from error
        raise


def prepared(source: Source, settings: Settings) -> Dataset:
    """Return the dataset for a page's settings, from the source's cache if it is there."""
    selection, need = settings.data, settings.need
    return source.cache.get(
        (selection, need, language.get()), lambda: prepare(source, selection, need)
    )
