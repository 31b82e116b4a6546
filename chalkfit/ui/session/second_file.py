"""The file in the Predict tab. The browser keeps the latest, for the data that it was used with."""

from chalkfit.courses.course import Attachment
from chalkfit.i18n import _
from chalkfit.server.file_transfer import ReceivedFile
from chalkfit.storage.kept_files import SECOND
from chalkfit.storage.records import Change, Record

from .bridge import fetched, need_records
from .state import Session

BOX = "second"


def second_file_of(session: Session) -> ReceivedFile | None:
    """Return the second file that has just arrived, or else the stored one."""
    need_records(session)
    if new := session.transfers.received.get(BOX):
        if new.refusal:
            return new
        digest = Attachment(new.content).digest
        record: Record = {"name": new.name, "data": session.settings.data.id, "blobs": [digest]}
        session.store.write([Change(SECOND, record)], {digest: new.content})
        session.second_file = digest, new
        session.transfers.remove(BOX, new)
    if not (record := session.store.records.get(SECOND, {})):
        session.second_file = None
    elif not session.second_file or [session.second_file[0]] != record["blobs"]:
        if record["data"] != session.settings.data.id:
            return None
        with fetched(session, record["blobs"], _("Fetching your file from this browser")) as [file]:
            file.name, session.second_file = record["name"], (record["blobs"][0], file)
    return session.second_file[1] if session.second_file else None


def close_second_file(session: Session) -> None:
    """Close the message about a refused file, or else remove the stored file."""
    if not session.transfers.received.pop(BOX, None):
        session.store.write([Change(SECOND, None)])
