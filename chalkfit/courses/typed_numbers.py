"""Read a number that a student typed."""

import math
import re
import unicodedata
from typing import Any

#: Thousands are grouped by one mark, and the other may follow as the decimal one.
GROUPED = r"[-+]?[1-9]\d{{0,2}}({group}\d{{3}})+({point}\d*)?"
PLAIN = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.ASCII)
POWER = re.compile(r"\s*[×x*]\s*10\^?\(?([-+]?\d+)\)?$")
SIGNS = str.maketrans("−–。", "--.")


def possible_values(answer: Any) -> list[float]:
    """Return the numbers that an answer can mean, the likeliest first. "1,234" has two meanings."""
    if type(answer) not in (str, int, float) or len(text := str(answer)) > 100:
        return []
    text = unicodedata.normalize("NFKC", text).translate(SIGNS).lower()
    # An answer may be written as "α = 0.72".
    text = text.rpartition("=")[2].strip().lstrip("≈~").strip()
    if text.endswith("%"):
        return [value / 100 for value in possible_values(text[:-1]) if "%" not in text[:-1]]
    if text.count("/") == 1:
        above, below = map(possible_values, text.split("/"))
        return [a / b for a in above for b in below if b]
    text = POWER.sub(r"e\1", text)
    found = [float(text.replace(",", "."))] if PLAIN.fullmatch(text) else []
    # A point groups thousands in "1.234,5" and "1.234.567", but not in "1.234".
    for group, point in ((",", "[.]"), ("[ ']", "[.,]"), ("[.]", ",")):
        pattern = GROUPED.format(group=group, point=point)
        if re.fullmatch(pattern, text, re.ASCII) and not (found and "." in text):
            found.insert(0, float(re.sub(group, "", text).replace(",", ".")))
    return [value for value in found if math.isfinite(value)]
