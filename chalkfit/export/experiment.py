"""An experiment as one JSON file: an address, and the uploaded file if there is one."""

import base64
import json
import zlib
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


class Experiment(NamedTuple):
    """Built-in data is named by the settings, so only an upload has to be carried."""

    address: Address
    upload: Upload | None = None


def spelled_out(address: Address, source: Source) -> Address:
    """With the columns that are in use, wherever its settings leave them to a guess."""
    s = address.settings
    target, features = chosen_columns(with_derived(source, s.data.derived), s.data)
    return address.with_values(target=target, features=features)


def save(experiment: Experiment) -> bytes:
    """The file. An upload is kept byte for byte, with every choice that was made in reading it."""
    address, upload = experiment
    if upload:
        address = spelled_out(address, upload.source)
    saved: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "page": address.settings.page,
        "settings": encode(address.settings) | address.position,
    }
    if upload:
        content = base64.b64encode(zlib.compress(upload.content, 1)).decode()
        saved["file"] = description(upload) | {"content": content}
    return json.dumps(saved, ensure_ascii=False, indent=1).encode()


def description(upload: Upload) -> dict[str, Any]:
    """All that it takes, besides the bytes, to get the same table again."""
    return {"name": upload.name, "options": upload.options, "reading": upload.reading}


def described(file: Any, content: bytes) -> Upload:
    """The upload that `description` gave this for. Raises one of `DAMAGE` for anything else."""
    return Upload.again(name_in(file), content, valid(file["options"]), valid(file["reading"]))


def load(content: bytes) -> Experiment:
    """The whole experiment, or a `DataError`. Nothing in the file is ever run."""
    try:
        saved = json.loads(content)
        if saved["format"] == FORMAT and saved["version"] > VERSION:
            raise DataError(
                "newer_file",
                "This experiment was saved by a newer Chalkfit, in format {version}. Update to "
                "open it.",
                version=saved["version"],
            )
        if saved["format"] != FORMAT or saved["version"] not in (1, 2):
            raise KeyError("format")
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
        file, content = saved["file"], unpacked(saved["file"].pop("content"))
        if saved["version"] == 1:
            found = from_version_1(address, name_in(file), content, valid(file["options"]))
        else:
            found = Experiment(address, described(file, content))
        if not found or not found.upload or found.upload.id != found.address.settings.data.id:
            raise KeyError("data")
        return found
    except DataError:
        raise
    except DAMAGE as error:
        raise DataError(
            "damaged_file", "This file is damaged, or is not a Chalkfit experiment."
        ) from error


def from_version_1(
    address: Address, name: str, content: bytes, options: dict[str, Any]
) -> Experiment | None:
    """The same fit in today's terms, if the first release wrote this address for this file."""
    if address.settings.data.id != version1.id_of(content, options):
        return None
    upload, target, usable = version1.migrate(name, content, options)
    address = address.with_values(data=upload.id)
    as_guessed = replace(upload.source, target=target, usable=usable)
    return Experiment(spelled_out(address, as_guessed), upload)


def name_in(file: Any) -> str:
    """The name of a stored file."""
    json.dumps(file, ensure_ascii=False).encode()  # half a character could never be saved again
    return str(file["name"])[:200]


def valid(options: Any) -> dict[str, Any]:
    """Options of `read_table`, each of its own type."""
    if not all(isinstance(value, OPTIONS[name] | None) for name, value in options.items()):
        raise TypeError("options")
    return options


def unpacked(packed: str) -> bytes:
    """Unpacking stops just past the limit on size, which the reader then refuses."""
    return zlib.decompressobj().decompress(base64.b64decode(packed), limits.UPLOAD_MB * 2**20 + 1)


def is_experiment(content: bytes) -> bool:
    """Go by the content, as with tables."""
    return content.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{") and FORMAT.encode() in content
