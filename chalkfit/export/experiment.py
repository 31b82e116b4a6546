"""An experiment as one JSON file: an address, and the uploaded file if there is one."""

import base64
import json
import zlib
from typing import Any, NamedTuple

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.catalog import built_in
from chalkfit.data.upload import Upload
from chalkfit.settings.address import Address
from chalkfit.settings.codec import encode
from chalkfit.topics.catalog import TOPICS

FORMAT, VERSION = "chalkfit-experiment", 1
OPTIONS: dict[str, Any] = {
    "encoding": str, "separator": str, "decimal": str, "header": bool, "first_row": int,
    "sheet": str, "numbers": list, "na_is_missing": bool, "merge_labels": bool,
}  # fmt: skip


class Experiment(NamedTuple):
    """Built-in data is named by the settings, so only an upload has to be carried."""

    address: Address
    upload: Upload | None = None


def save(experiment: Experiment) -> bytes:
    """The file. An upload is kept byte for byte, with the options that it was read with."""
    address, upload = experiment
    saved: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "page": address.settings.page,
        "settings": encode(address.settings) | address.position,
    }
    if upload:
        content = base64.b64encode(zlib.compress(upload.content, 1)).decode()
        saved["file"] = {"name": upload.name, "options": upload.options, "content": content}
    return json.dumps(saved, ensure_ascii=False, indent=1).encode()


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
        if (saved["format"], saved["version"]) != (FORMAT, VERSION):
            raise KeyError("format")
        address, ignored = TOPICS[saved["page"]].read(saved["settings"])
        if ignored:
            raise DataError(
                "damaged_file",
                "This experiment was not opened: {settings} cannot be used.",
                **ignored[0].fields,
            )
        if not address.settings.is_upload:
            built_in(address.settings)
            return Experiment(address)
        if (upload := unpacked(saved["file"])).id != address.settings.data:
            raise KeyError("data")
        return Experiment(address, upload)
    except DataError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, zlib.error) as error:
        raise DataError(
            "damaged_file", "This file is damaged, or is not a Chalkfit experiment."
        ) from error


def unpacked(file: dict[str, Any]) -> Upload:
    """The upload. Unpacking stops just past the limit on size, which the reader then refuses."""
    if not all(isinstance(value, OPTIONS[name]) for name, value in file["options"].items()):
        raise TypeError("options")
    content = zlib.decompressobj().decompress(
        base64.b64decode(file["content"]), limits.UPLOAD_MB * 2**20 + 1
    )
    return Upload.read(str(file["name"])[:200], content, file["options"])


def is_experiment(content: bytes) -> bool:
    """Go by the content, as with tables."""
    return content.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{") and FORMAT.encode() in content
