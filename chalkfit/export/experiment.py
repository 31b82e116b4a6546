"""Save and load an experiment as one JSON file, with the address and any uploaded file."""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.builtin.catalog import built_in
from chalkfit.data.migrations import version1
from chalkfit.data.preparing.deriving import with_derived
from chalkfit.data.preparing.selection import chosen_columns
from chalkfit.data.source import Source
from chalkfit.data.uploads.upload import Upload
from chalkfit.settings.address import Address
from chalkfit.settings.codec import encode
from chalkfit.topics.catalog import TOPICS

FORMAT, VERSION = "chalkfit-experiment", 2
OPTIONS: dict[str, Any] = {
    "encoding": str, "separator": str, "quote": str, "decimal": str, "header": bool,
    "header_rows": int, "left_out": list, "first_row": int, "skip": int,
    "sheet": str, "fill_merged": bool, "columns": dict,
    "numbers": list, "na_is_missing": bool, "merge_labels": bool,
}  # fmt: skip
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error)


@contextmanager
def raising_on_damage(
    error: DataError, causes: tuple[type[Exception], ...] = DAMAGE
) -> Iterator[None]:
    """Raise `error` if a damaged file makes the block fail. A `DataError` passes unchanged."""
    try:
        yield
    except DataError:
        raise
    except causes as cause:
        raise error from cause


class Experiment(NamedTuple):
    """An address with its upload. Built-in data needs no upload, since the settings name it."""

    address: Address
    upload: Upload | None = None


def with_explicit_columns(address: Address, source: Source) -> Address:
    """Return the address with its target and features named, so that no guess can change them."""
    s = address.settings
    target, features = chosen_columns(with_derived(source, s.data.derived), s.data)
    return address.with_values(target=target, features=features)


def save(experiment: Experiment) -> bytes:
    """Return the file's content.

    It holds an upload's exact bytes and every option of its reading.
    """
    address, upload = experiment
    if upload:
        address = with_explicit_columns(address, upload.source)
    saved: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "page": address.settings.page,
        "settings": encode(address.settings) | address.position,
    }
    if upload:
        content = base64.b64encode(zlib.compress(upload.content, 1)).decode()
        saved["file"] = describe_upload(upload) | {"content": content}
    return json.dumps(saved, ensure_ascii=False, indent=1).encode()


def describe_upload(upload: Upload) -> dict[str, Any]:
    """Return all that is needed, besides the bytes, to read the same table again."""
    return {"name": upload.name, "options": upload.options, "reading": upload.reading}


def upload_from_description(file: Any, content: bytes) -> Upload:
    """Return the upload for a result of `describe_upload`. A damaged one raises one of `DAMAGE`."""
    return Upload.read_as_stored(
        stored_name(file),
        content,
        validate_options(file["options"]),
        validate_options(file["reading"]),
    )


def load(content: bytes) -> Experiment:
    """Return the experiment in a file, or raise a `DataError`. Nothing in the file is run."""
    damaged = DataError("damaged_file", "This file is damaged, or is not a Chalkfit experiment.")
    with raising_on_damage(damaged):
        saved = json.loads(content)
        if saved["format"] == FORMAT and saved["version"] > VERSION:
            raise DataError(
                "newer_file",
                "This experiment was saved by a newer Chalkfit, in format {version}. Update to "
                "open it.",
                version=saved["version"],
            )
        if saved["format"] != FORMAT or saved["version"] not in (1, 2):
            raise damaged
        address, ignored = TOPICS[saved["page"]].read(saved["settings"])
        if ignored:
            raise DataError(
                "damaged_file",
                "This experiment was not opened: {settings} cannot be used.",
                **ignored[0].fields,
            )
        if not address.settings.is_upload:
            built_in(address.settings.data)
            return Experiment(address)
        file, content = saved["file"], decompress(saved["file"].pop("content"))
        if saved["version"] == 1:
            found = from_version_1(
                address, stored_name(file), content, validate_options(file["options"])
            )
        else:
            found = Experiment(address, upload_from_description(file, content))
        if not found or not found.upload or found.upload.id != found.address.settings.data.id:
            raise damaged
        return found


def from_version_1(
    address: Address, name: str, content: bytes, options: dict[str, Any]
) -> Experiment | None:
    """Convert an address that the first release wrote for this file, or else return None."""
    if address.settings.data.id != version1.id_of(content, options):
        return None
    reading, header = version1.reading_of(name, content, options)
    upload = Upload.read_as_stored(name, content, options, reading)
    usable = version1.usable_columns(upload.source.table, header)
    target = version1.default_target(upload.source.table, usable)
    address = address.with_values(data=upload.id)
    as_guessed = replace(upload.source, target=target, usable=tuple(usable))
    return Experiment(with_explicit_columns(address, as_guessed), upload)


def stored_name(file: Any) -> str:
    """Return the name of a stored file. Raise an error if its description is not valid Unicode."""
    json.dumps(file, ensure_ascii=False).encode()  # A lone surrogate could not be saved again.
    return str(file["name"])[:200]


def validate_options(options: Any) -> dict[str, Any]:
    """Return options of `read_table`, or raise an error if one has the wrong type."""
    if not all(isinstance(value, OPTIONS[name] | None) for name, value in options.items()):
        raise TypeError("options")
    return options


def decompress(packed: str) -> bytes:
    """Decompress a file, but stop just past the size limit, so that the reader refuses it."""
    return zlib.decompressobj().decompress(base64.b64decode(packed), limits.UPLOAD_MB * 2**20 + 1)


def is_experiment(content: bytes) -> bool:
    """Return whether the content, whatever the file's name, is a saved experiment."""
    return content.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{") and FORMAT.encode() in content
