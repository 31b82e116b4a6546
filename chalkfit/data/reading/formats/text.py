"""Turn the bytes of a text file into rows of cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

import chardet
import pyarrow as pa
import pyarrow.compute as pc

from chalkfit.data.reading.grid import batched
from chalkfit.data.reading.values.numbers import looks_numeric
from chalkfit.data.table import DataError

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
SEPARATORS = [",", ";", "\t", "|", "，"]
WHITESPACE = "whitespace"

SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
WORDS = {q: re.compile(rf"{q}((?:[^{q}]|{q}{q})*){q}|(\S+)") for q in "\"'"}
WORD = WORDS['"']
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")

csv.field_size_limit(1_000_000)


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """Return the text and the name of its encoding, which is detected unless it is given."""
    if not encoding:
        guess = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
        encoding = guess["encoding"]
    try:
        text = content.decode(encoding) if encoding else ""
    except (UnicodeError, LookupError) as error:
        raise DataError(
            "encoding", "This file cannot be read as {encoding}.", encoding=encoding
        ) from error
    if not encoding or CONTROL.search(text, endpos=100_000):
        raise DataError(
            "binary", "This file holds binary data, not a table. Save it as CSV or as a workbook."
        )
    return text.lstrip("\ufeff").rstrip("\x1a"), codecs.lookup(encoding).name


def guess_separator(text: str) -> str:
    """Return the separator that Excel's `sep=` line names, or else one that gives even rows."""
    if named := SEPARATOR_LINE.match(text):
        return named[1]
    lines = [line.strip(" ") for line in islice(io.StringIO(text[:200_000], newline=None), 60)]
    lines = [line[:2_000].rstrip("\n") + "\n" for line in lines if line.strip()]
    common = [s for s in SEPARATORS if 2 * sum(s in line for line in lines) > len(lines)]
    if len(common) > 1:
        from clevercsv import Detector  # slow to import

        dialect = Detector().detect("".join(lines)[:20_000], delimiters=common)
        return dialect.delimiter if dialect and dialect.delimiter else common[0]
    if common or (common := [s for s in SEPARATORS if lines and s in lines[0]]):
        return WHITESPACE if common == ["\t"] and spaces_separate_too(lines) else common[0]
    widths = [len(WORD.findall(line)) for line in lines]
    usual = max(set(widths), key=widths.count, default=0)
    return WHITESPACE if usual > 1 and 2 * widths.count(usual) > len(widths) else ","


def spaces_separate_too(lines: list[str]) -> bool:
    """Return whether splitting only at tabs gives uneven rows or several numbers in a cell."""
    rows = [line.rstrip("\n").split("\t") for line in lines]

    def holds_numbers(cell: str) -> bool:
        words = cell.split()
        mostly_numbers = 2 * sum(map(looks_numeric, words)) > len(words)
        return len(words) > 1 and mostly_numbers and not looks_numeric(cell.strip())

    crowded = 2 * sum(any(map(holds_numbers, row)) for row in rows) > len(rows)
    even_by_spaces = len({len(WORD.findall(line)) for line in lines}) == 1
    return crowded or (even_by_spaces and len({*map(len, rows)}) > 1)


def guess_quote(text: str, separator: str) -> str:
    """Return the single quote if it encloses more cells than the double one, and else that."""
    edge = r"\s" if separator in (WHITESPACE, " ") else re.escape(separator)
    single, double = (
        len(re.findall(rf"(?m)(?:^|{edge}) *{q}[^{q}\r\n]*{q} *(?={edge}|\r|$)", text[:20_000]))
        for q in "'\""
    )
    return "'" if single > max(double, 1) else '"'


def split(text: str, separator: str, quote: str) -> Iterator[pa.Array]:
    """Yield the cells of each row, in batches. A `sep=` line counts as an empty row."""
    if named := SEPARATOR_LINE.match(text):
        text = text[named.end() :]
    if separator in (WHITESPACE, " "):
        return batched(words_by_line(text, quote or '"'))
    if len(separator) != 1 or separator in '"\r\n' or separator == quote:
        raise DataError("separator", "The separator must be one character, or “whitespace”.")
    if quote and quote in text:
        return batched(quoted_rows(text, separator, quote))
    return plain_rows(text, separator)


def words_by_line(text: str, quote: str) -> Iterator[list[str]]:
    """Yield each line's cells, which are separated by spaces or enclosed in quotes."""
    for line in io.StringIO(text, newline=None):
        yield [
            bare or quoted.replace(2 * quote, quote) for quoted, bare in WORDS[quote].findall(line)
        ]


def plain_rows(text: str, separator: str) -> Iterator[pa.Array]:
    """Split a text that has no quotes. Arrow does this quickly, a megabyte at a time."""
    text, start = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text, 0
    while start <= len(text):
        end = found if (found := text.find("\n", start + 2**20)) >= 0 else len(text)
        lines = pc.split_pattern(pa.array([text[start:end]], pa.large_string()), "\n").flatten()
        yield pc.split_pattern(lines, separator)
        start = end + 1


def quoted_rows(text: str, separator: str, quote: str) -> Iterator[list[str]]:
    """Split a text that has quotes, with the `csv` module."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for row in reader:
            done += 1
            yield row
    except csv.Error as error:
        raise DataError(
            "quotes",
            "Row {row} has a quotation mark that is not closed where its cell ends, "
            "or a cell of over a million characters.",
            row=done + 1,
        ) from error
