"""Keep one entry for each browser and file, however many sessions of that browser use it.

Each session holds a reference to the entry. When the last session ends, the entry is freed with
everything that was computed from it. A browser is identified by a secret that only it knows.
"""

from collections.abc import Callable
from weakref import WeakValueDictionary

from chalkfit.courses.course import Attachment
from chalkfit.data.uploads.upload import Upload

from .budget import BUDGET

#: See `key_of`. Two tabs may hold the same table under other names or options.
UPLOADS: WeakValueDictionary[tuple[str, str, str], Upload] = WeakValueDictionary()
#: These are the files of courses. The key is the browser and the file's digest.
ATTACHMENTS: WeakValueDictionary[tuple[str, str], Attachment] = WeakValueDictionary()


def key_of(browser: str, upload: Upload) -> tuple[str, str, str]:
    """Return the key of an upload in `UPLOADS`."""
    return browser, upload.id, f"{upload.name} {upload.options}"


def find(browser: str, id: str) -> Upload | None:
    """Return the browser's latest upload with this id, or None if it has none."""
    return next((up for key, up in reversed([*UPLOADS.items()]) if key[:2] == (browser, id)), None)


def register(browser: str, upload: Upload, made_from: object = None) -> Upload:
    """Return the browser's entry for this upload. Raise a `DataError` if a new one does not fit."""
    if known := UPLOADS.get(key := key_of(browser, upload)):
        return known
    UPLOADS[key] = BUDGET.admit(upload, made_from)
    return upload


def register_attachment(
    browser: str, attachment: Attachment, made_from: object = None
) -> Attachment:
    """Return the browser's entry for a course's file. Its table counts once a lesson reads it."""
    if known := ATTACHMENTS.get((browser, attachment.digest)):
        return known
    BUDGET.hold(attachment, len(attachment.content), made_from)
    ATTACHMENTS[browser, attachment.digest] = attachment
    return attachment


def forget(browser: str, is_forgotten: Callable[[Upload], bool]) -> None:
    """Remove the entries that `is_forgotten` selects. Each session drops them in its next run."""
    for key, upload in list(UPLOADS.items()):
        if key[0] == browser and is_forgotten(upload):
            UPLOADS.pop(key, None)
