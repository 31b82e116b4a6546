"""Zips that someone else made. Nothing in them is written to disk."""

import io
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from lzma import LZMAError
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from chalkfit import limits
from chalkfit.data import DataError

DAMAGE = (
    BadZipFile,
    zlib.error,
    LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)
NAMED_IN_UTF8 = 0x800


def is_zip(content: bytes) -> bool:
    """A workbook is one too, but is not meant."""
    return content.startswith(b"PK") and not (
        b"[Content_Types].xml" in content[:2000] or b"mimetype" in content[:60]
    )


@contextmanager
def undamaged() -> Iterator[None]:
    """Whatever the library raises about a zip, as our own error."""
    try:
        yield
    except DataError:
        raise
    except DAMAGE as error:
        raise DataError("damaged_file", "This zip is damaged, or has a password.") from error


class Archive:
    """A zip's files by their paths, without the hidden ones that a system adds."""

    def __init__(self, content: bytes) -> None:
        if content.count(b"PK\1\2") > 4 * limits.ZIPPED_FILES:  # even its list takes long to read
            raise too_many()
        with undamaged():
            self.zip = ZipFile(io.BytesIO(content))
        named = {
            name_of(info): info for info in self.zip.infolist() if not info.filename.endswith("/")
        }
        self.members = {
            n: info for n, info in named.items() if not n.rpartition("/")[2].startswith(".")
        }
        if len(self.members) > limits.ZIPPED_FILES:
            raise too_many()

    def read(self, name: str, most: int) -> bytes:
        """Unpacking stops just past so many bytes. Only deflate can be stopped so."""
        with undamaged():
            if (info := self.members[name]).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise DataError(
                    "packing", "This zip is packed in an unusual way. Make a plain zip."
                )
            with self.zip.open(info) as file:
                return file.read(most + 1)


def too_many() -> DataError:
    """The refusal of a crowded zip."""
    return DataError("too_many_files", "A zip can hold {most:,} files.", most=limits.ZIPPED_FILES)


def name_of(info: ZipInfo) -> str:
    """Unmarked names are in UTF-8 from a Mac, and in GBK from a Chinese Windows."""
    name = info.filename
    for encoding in () if info.flag_bits & NAMED_IN_UTF8 else ("gb18030", "utf-8"):
        with suppress(UnicodeError):
            name = info.filename.encode("cp437").decode(encoding)
    return normalize("NFC", name.replace("\\", "/"))


def zipped(files: Mapping[str, bytes], level: int = 6) -> bytes:
    """A zip of these."""
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=level) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
