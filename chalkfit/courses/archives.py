"""Read untrusted zip files within limits, and write our own. Nothing is written to disk."""

import io
import zlib
from collections.abc import Mapping
from contextlib import AbstractContextManager
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import chardet

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.export.experiment import raising_on_damage

DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
#: The flag with which a zip says that a name is in UTF-8.
NAMED_IN_UTF8 = 0x800
#: The encodings of names without that flag: from a Mac, a Chinese Windows and any other Windows.
NAME_ENCODINGS = ["utf-8", "gb18030", "cp437"]


def is_zip(content: bytes) -> bool:
    """Return whether the content is a zip but not a workbook."""
    return content.startswith(b"PK") and not (
        b"[Content_Types].xml" in content[:2000] or b"mimetype" in content[:60]
    )


def reading_zip() -> AbstractContextManager[None]:
    """Return a context in which the errors of `zipfile` become a `DataError`."""
    error = DataError("damaged_file", "This zip is damaged, or has a password.")
    return raising_on_damage(error, DAMAGE)


class Archive:
    """The files of a zip by their paths, without the hidden files that a system adds."""

    def __init__(self, content: bytes) -> None:
        # Even listing so many files would take long.
        if content.count(b"PK\1\2") > 4 * limits.ZIPPED_FILES:
            raise too_many_files_error()
        with reading_zip():
            self.zip = ZipFile(io.BytesIO(content), metadata_encoding=name_encoding(content))
        self.members: dict[str, ZipInfo] = {}
        for info in self.zip.infolist():
            path = normalize("NFC", info.filename.replace("\\", "/"))
            if (name := path.rpartition("/")[2]) and not name.startswith("."):
                self.members[path] = info
        if len(self.members) > limits.ZIPPED_FILES:
            raise too_many_files_error()

    def read(self, name: str, most: int) -> bytes:
        """Return at most `most` + 1 bytes of a file.

        Only methods that can stop early are allowed.
        """
        with reading_zip():
            if (info := self.members[name]).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise DataError(
                    "packing", "This zip is packed in an unusual way. Make a plain zip."
                )
            with self.zip.open(info) as file:
                return file.read(most + 1)


def too_many_files_error() -> DataError:
    """Return the error for a zip with too many files."""
    return DataError("too_many_files", "A zip can hold {most:,} files.", most=limits.ZIPPED_FILES)


def name_encoding(content: bytes) -> str | None:
    """Return the encoding of those names in a zip that do not declare one."""
    infos = ZipFile(io.BytesIO(content)).infolist()
    unmarked = [info.filename for info in infos if not info.flag_bits & NAMED_IN_UTF8]
    raw = "\n".join(unmarked).encode("cp437")  # This undoes the default decoding of `zipfile`.
    return chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=NAME_ENCODINGS)["encoding"]


def zipped(files: Mapping[str, bytes], level: int = 6) -> bytes:
    """Return a zip of these files."""
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=level) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
