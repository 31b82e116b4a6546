"""Convert Weka's ARFF format to CSV, keeping every row on its own line number."""

import re

from chalkfit.data.table import DataError

#: This value of the option `separator` selects the format.
ARFF = "arff"

OPENING = re.compile(r"(?i)\s*(%[^\r\n]*[\r\n]\s*)*@relation\b")
ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""")
DATA = re.compile(r"(?im)^[ \t]*@data\b.*")


def is_arff(text: str) -> bool:
    """Return whether the text begins, after any comments, by naming a relation."""
    return bool(OPENING.match(text[:200_000]))


def declared_categories(head: str) -> list[str]:
    """Return the names of the attributes that are declared with a list of values."""
    found = ATTRIBUTE.finditer(head)
    return ["".join(m.groups("")) for m in found if head[m.end() :][:80].lstrip().startswith("{")]


def as_csv(text: str, quote: str) -> str:
    """Return the text as CSV. The header replaces the @data line, and ? becomes an empty cell."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    mark = DATA.search(text)
    if not mark or re.search(r"(?m)^[ \t]*\{", text[mark.end() :]):
        raise DataError(
            "format", "This ARFF file is sparse, or has no @data line. Save it from Weka as CSV."
        )
    head, body = text[: mark.start()], text[mark.end() :]
    names = ["".join(forms).replace(quote, 2 * quote) for forms in ATTRIBUTE.findall(head)]
    body = re.sub(r"""(?m)^[ \t]*%.*|[ \t]+%[^'"\n]*$""", "", body)
    body = re.sub(r"(?<![^,\n])[ \t]*\?[ \t]*(?![^,\n])", "", body)
    header = ",".join(quote + name + quote for name in names)
    return "\n" * head.count("\n") + header + body.replace(f"\\{quote}", 2 * quote)
