"""Find the merged cells and the extent of an OpenDocument workbook, which calamine omits."""

import io
import zipfile
from xml.parsers import expat

TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "
#: The first and the last cell of a merged area, each as a row and a column from 0.
Area = tuple[tuple[int, int], tuple[int, int]]


class Sheets:
    """An XML handler that counts the rows and cells of content.xml, including repeated ones."""

    def __init__(self) -> None:
        self.merged: dict[str, list[Area]] = {}
        self.areas: list[Area] = []
        self.row = self.next_row = self.column = 0
        #: How far the cells with a value reach, in any sheet.
        self.height = self.width = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """Handle one opening tag."""

        def count(name: str) -> int:
            return int(attributes.get(f"{TABLE}number-{name}", 1))

        match tag.removeprefix(TABLE):
            case "table":
                self.areas = self.merged.setdefault(attributes.get(f"{TABLE}name", ""), [])
                self.next_row = 0
            case "table-row":
                self.row, self.column = self.next_row, 0
                self.next_row += count("rows-repeated")
            case "table-cell" | "covered-table-cell":
                if (rows := count("rows-spanned")) > 1:
                    self.areas.append(((self.row, self.column), (self.row + rows - 1, self.column)))
                self.column += count("columns-repeated")
                if any(name.endswith(" value-type") for name in attributes):
                    self.height = max(self.height, self.next_row)
                    self.width = max(self.width, self.column)


def sheets_of(content: bytes) -> Sheets:
    """Parse the content.xml of a zip. A workbook of another kind gives an empty result."""
    sheets, parser = Sheets(), expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = sheets.start
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            with archive.open("content.xml") as file:
                parser.ParseFile(file)
    return sheets
