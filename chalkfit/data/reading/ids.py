"""Columns that only number or label the rows."""

import re

import numpy as np
import pandas as pd

ID_NAME = re.compile(
    r"(?i:id|no\.?|nr\.?|n[°º]|#|s/?n|index|row|row.?(names?|number)|obs|unnamed: 0|serial"
    r"|(serial|s[lr]?|lfd|case|roll|record).{0,2}(no|nr|number)\.?|.*[ _.-]id|id[ _.-].*)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|学号|工号|身份证号?)"
)
#: These may count from 1 too, and are features.
CLOCK_NAME = re.compile(
    r"(?i)[nktx]\d?|.*(time|second|minute|hour|day|week|month|quarter|year|period|age|step|epoch"
    r"|iter|trial|round|rank|dose|level|[天日周月年时期次龄]).*"
)


def is_id(values: pd.Series, name: str | None, first: bool, width: int) -> bool:
    """Never repeating and named like an id; or first, and unnamed or counting the rows.

    `name` is what the header gives, or None without one.
    """
    if name and len(name) < 60 and ID_NAME.fullmatch(name):
        return bool(values.is_unique)
    if values.dtype != float:  # numbers too long for a float are kept as text
        too_long = values[:20].str.fullmatch(r"\d{15,}[\dXx]").all()
        return bool((too_long or (first and name == "" and width > 2)) and values.is_unique)
    if not first or width < 3 or len(values) < 3 or not (values % 1 == 0).all():
        return False
    counts = bool((np.diff(values) == 1).all())
    if name:
        return (
            counts
            and len(values) > 9
            and values.iloc[0] in (0, 1)
            and not CLOCK_NAME.fullmatch(name)
        )
    return counts or name == ""
