"""One entry for each browser and file, however many sessions of that browser use it.

A session holds a reference. When the last one ends, the entry is freed with all that derives from
it. A browser is known by a secret that only it has.
"""

from collections.abc import Callable
from weakref import WeakValueDictionary

from chalkfit.courses.course import Attachment
from chalkfit.data.uploads.upload import Upload

from .budget import BUDGET

#: By browser, id and name: two tabs may hold one file under two names.
UPLOADS: WeakValueDictionary[tuple[str, str, str], Upload] = WeakValueDictionary()
#: The files of courses, by browser and digest.
ATTACHMENTS: WeakValueDictionary[tuple[str, str], Attachment] = WeakValueDictionary()


def key_of(browser: str, upload: Upload) -> tuple[str, str, str]:
    """Its key in `UPLOADS`."""
    return browser, upload.id, f"{upload.name} {upload.options}"


def find(browser: str, id: str) -> Upload | None:
    """The browser's latest upload with this id."""
    return next((up for key, up in reversed([*UPLOADS.items()]) if key[:2] == (browser, id)), None)


def registered(browser: str, upload: Upload, made_from: object = None) -> Upload:
    """The browser's entry for this upload. Raises a `DataError` if there is no room for it."""
    if known := UPLOADS.get(key := key_of(browser, upload)):
        return known
    UPLOADS[key] = BUDGET.admit(upload, made_from)
    return upload


def registered_attachment(
    browser: str, attachment: Attachment, made_from: object = None
) -> Attachment:
    """The same for a course's file. Its table is counted when a lesson reads it."""
    if known := ATTACHMENTS.get((browser, attachment.digest)):
        return known
    BUDGET.hold(attachment, len(attachment.content), made_from)
    ATTACHMENTS[browser, attachment.digest] = attachment
    return attachment


def forget(browser: str, is_forgotten: Callable[[Upload], bool]) -> None:
    """Remove entries. Each session drops such an upload in its next run."""
    for key, upload in list(UPLOADS.items()):
        if key[0] == browser and is_forgotten(upload):
            UPLOADS.pop(key, None)
