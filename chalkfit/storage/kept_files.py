"""Store the user's latest files, each with the ways in which it has been read."""

import json
import time
from typing import NamedTuple

from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload
from chalkfit.export.experiment import describe_upload, raising_on_damage, upload_from_description

from .records import Change, Store

MOST_FILES, MOST_READINGS = 5, 20
#: This is the key of the file in the Predict tab.
SECOND = "second-file"


class KeptFile(NamedTuple):
    """A file, with the id of its latest reading."""

    digest: str
    name: str
    id: str


def kept_files(store: Store) -> list[KeptFile]:
    """Return the stored files, with the latest first."""
    files = sorted(store.under("file/"), key=lambda pair: -pair[1]["time"])
    return [KeptFile(digest, record["name"], record["id"]) for digest, record in files]


def readings_of(store: Store, digest: str) -> list[str]:
    """Return the ids of a file's readings, with the latest first."""
    readings = sorted(store.under("reading/"), key=lambda pair: -pair[1]["time"])
    return [id for id, record in readings if record["digest"] == digest]


def keep(store: Store, upload: Upload) -> None:
    """Store a file and this reading of it. The oldest ones are deleted to make room."""
    now, digest = time.time_ns() // 10**6, upload.digest
    how = f"reading-{upload.id}-{time.time_ns()}"
    file = {"name": upload.name, "id": upload.id, "time": now, "blobs": [digest]}
    reading = {"digest": digest, "time": now, "blobs": [how, digest]}
    changes = [Change(f"file/{digest}", file), Change(f"reading/{upload.id}", reading, reading)]
    other_readings = [id for id in readings_of(store, digest) if id != upload.id]
    changes += [Change(f"reading/{id}", None) for id in other_readings[MOST_READINGS - 1 :]]
    for old in [file for file in kept_files(store) if file.digest != digest][MOST_FILES - 1 :]:
        changes += changes_to_forget(store, old.digest)
    store.write(
        changes, {digest: upload.content, how: json.dumps(describe_upload(upload)).encode()}
    )


def changes_to_forget(store: Store, digest: str) -> list[Change]:
    """Return the changes that remove a file, and the second file that was predicted from it."""
    ids = readings_of(store, digest)
    keys = [f"file/{digest}", *(f"reading/{id}" for id in ids)]
    if store.records.get(SECOND, {}).get("data") in ids:
        keys.append(SECOND)
    return [Change(key, None) for key in keys]


def store_columns(store: Store, id: str, query: str) -> None:
    """Store the chosen target and features, unless the file has been removed."""
    if (record := store.records.get(f"reading/{id}")) and record.get("columns") != query:
        store.write([Change(f"reading/{id}", None, {"columns": query})])


def restore_upload(how: bytes, content: bytes) -> Upload:
    """Return the upload for the two blobs of a reading: its description and the file."""
    with raising_on_damage(damaged_error()):
        return upload_from_description(json.loads(how), content)


def damaged_error() -> DataError:
    """Return the error for anything that was stored and cannot be used."""
    return DataError("damaged_file", "What this browser kept of it is damaged.")
