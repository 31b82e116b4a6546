"""An upload outlives its session: the browser keeps it, and sends it again when it is asked."""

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
    """Make it the session's file if the server has room, and have the browser keep it."""
    session.upload = upload = uploads.register(session.browser, upload, made_from)
    session.failed_fetches.pop(upload.id, None)
    return upload


def keep_upload(session: Session, upload: Upload, made_from: object = None) -> None:
    """The same for a file that the user has just chosen. It becomes the latest of those kept."""
    kept_files.keep(session.store, use_upload(session, upload, made_from))


def use_and_keep_once(session: Session, upload: Upload) -> None:
    """For a file that the browser normally has already."""
    use_upload(session, upload)
    if f"reading/{upload.id}" not in session.store.records:
        kept_files.keep(session.store, upload)


def not_loaded(name: str, reason: Finding) -> Finding:
    """The message about any file that was refused."""
    return Finding("not_loaded", "{name} was not loaded. {reason}", name=[name], reason=reason)


def fetch_upload(session: Session) -> None:
    """If the address names a file that the session lacks: from another tab, or from the browser."""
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
    """Any tab of this browser may have forgotten the session's file."""
    if session.upload and uploads.key_of(session.browser, session.upload) not in uploads.UPLOADS:
        session.upload = session.second_file = session.waiting_file = None
        session.act("forget")


def forget_file(session: Session, digest: str) -> None:
    """In the browser, and on the server."""
    session.store.write(kept_files.changes_to_forget(session.store, digest))
    uploads.forget(session.browser, lambda upload: upload.digest == digest)


def forget_everything(session: Session) -> None:
    """Every file, course and answer. Whether this computer is to keep things stays as chosen."""
    session.store.failed.clear()
    session.store.write(Change(key, None) for key in session.store.records if key not in SETTINGS)
    uploads.forget(session.browser, lambda _upload: True)
    session.transfers.received.clear()
    session.second_file = None
