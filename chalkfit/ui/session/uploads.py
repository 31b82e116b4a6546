"""The session's upload. The browser keeps the file, and sends it again when it is asked to."""

from algorithms.findings import Finding, Refusal
from chalkfit.data.uploads.upload import Upload
from chalkfit.i18n import _
from chalkfit.server import uploads
from chalkfit.server.budget import bytes_to_read
from chalkfit.server.scheduler import SCHEDULER
from chalkfit.storage import kept_files
from chalkfit.storage.records import Change

from .bridge import fetched, need_records
from .state import Session

#: The records that say how this browser stores things, and are no one's work.
SETTINGS = ("browser", "keeping")


def use_upload(session: Session, upload: Upload, made_from: object = None) -> Upload:
    """Make an upload the session's file. Raise a `Refusal` if the server has no room for it."""
    session.upload = upload = uploads.register(session.browser, upload, made_from)
    session.failed_fetches.pop(upload.id, None)
    return upload


def keep_upload(session: Session, upload: Upload, made_from: object = None) -> None:
    """Use a file that the user has just chosen, and store it as the browser's latest."""
    kept_files.keep(session.store, use_upload(session, upload, made_from))


def use_and_keep_once(session: Session, upload: Upload) -> None:
    """Use a file, and store it unless the browser has it."""
    use_upload(session, upload)
    if f"reading/{upload.id}" not in session.store.records:
        kept_files.keep(session.store, upload)


def not_loaded(name: str, reason: Finding) -> Finding:
    """Return the message about a file that was refused."""
    return Finding("not_loaded", "{name} was not loaded. {reason}", name=[name], reason=reason)


def fetch_upload(session: Session) -> None:
    """Get the file that the address names, from another tab's session or from the browser."""
    id = session.settings.data.id
    if not session.settings.is_upload or (session.upload and session.upload.id == id):
        return
    need_records(session)
    if known := uploads.find(session.browser, id):
        use_and_keep_once(session, known)
    elif (
        record := session.store.records.get(f"reading/{id}")
    ) and id not in session.failed_fetches:
        try:
            with fetched(
                session, record["blobs"], _("Fetching your file from this browser")
            ) as blobs:
                how, content = (blob.require_content() for blob in blobs)
                with SCHEDULER.local_job(bytes_to_read(content)):
                    use_upload(session, kept_files.restore_upload(how, content), blobs[1])
        except Refusal as refusal:
            name = session.store.records.get(f"file/{record['digest']}", {}).get("name", "")
            session.failed_fetches[id] = refusal.finding
            session.tell(not_loaded(name, refusal.finding))


def drop_forgotten(session: Session) -> None:
    """Drop the session's file if any tab of this browser has forgotten it."""
    if session.upload and uploads.key_of(session.browser, session.upload) not in uploads.UPLOADS:
        session.upload = session.second_file = session.waiting_file = None
        session.act("forget")


def forget_file(session: Session, digest: str) -> None:
    """Remove a file from the browser and from the server."""
    session.store.write(kept_files.changes_to_forget(session.store, digest))
    uploads.forget(session.browser, lambda upload: upload.digest == digest)


def forget_everything(session: Session) -> None:
    """Remove every file, course and answer. The choice of how long to keep work stays."""
    session.store.failed.clear()
    session.store.write(Change(key, None) for key in session.store.records if key not in SETTINGS)
    uploads.forget(session.browser, lambda _upload: True)
    session.transfers.received.clear()
    session.second_file = None
