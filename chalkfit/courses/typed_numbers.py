"""Reading a student's number as they mean it."""

import math
import re
import unicodedata
from typing import Any

#: Thousands are grouped by one mark, and the other may follow as the decimal one.
GROUPED = r"[-+]?[1-9]\d{{0,2}}({group}\d{{3}})+({point}\d*)?"
PLAIN = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.ASCII)
POWER = re.compile(r"\s*[×x*]\s*10\^?\(?([-+]?\d+)\)?$")
SIGNS = str.maketrans("−–。", "--.")


def readings(answer: Any) -> list[float]:
    """What it can mean, the likeliest first. Only one such as "1,234" has two meanings."""
    if type(answer) not in (str, int, float) or len(text := str(answer)) > 100:
        return []
    text = unicodedata.normalize("NFKC", text).translate(SIGNS).lower()
    text = text.rpartition("=")[2].strip().lstrip("≈~").strip()  # as in "α = 0.72"
    if text.endswith("%"):
        return [value / 100 for value in readings(text[:-1]) if "%" not in text[:-1]]
    if text.count("/") == 1:
        above, below = map(readings, text.split("/"))
        return [a / b for a in above for b in below if b]
    text = POWER.sub(r"e\1", text)
    found = [float(text.replace(",", "."))] if PLAIN.fullmatch(text) else []
    # "1.234" is no thousand, but "1.234,5" and "1.234.567" are.
    for group, point in ((",", "[.]"), ("[ ']", "[.,]"), ("[.]", ",")):
        pattern = GROUPED.format(group=group, point=point)
        if re.fullmatch(pattern, text, re.ASCII) and not (found and "." in text):
            found.insert(0, float(re.sub(group, "", text).replace(",", ".")))
    return [value for value in found if math.isfinite(value)]
