"""Find different spellings of one label, and put a category's labels in their natural order."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

#: Ordered answers, from the lowest. Words that a space separates share a place.
SCALES = [
    [step.split() for step in scale.split(",")]
    for scale in (
        "stronglydisagree completelydisagree totallydisagree, disagree, somewhatdisagree"
        " slightlydisagree, neutral neither neitheragreenordisagree undecided, somewhatagree"
        " slightlyagree, agree, stronglyagree completelyagree totallyagree",
        "verydissatisfied extremelydissatisfied veryunsatisfied, dissatisfied unsatisfied,"
        " somewhatdissatisfied, neutral neithersatisfiednordissatisfied, somewhatsatisfied,"
        " satisfied, verysatisfied extremelysatisfied",
        "veryunlikely, unlikely, neutral, likely, verylikely",
        "never, rarely seldom, occasionally, sometimes, often frequently, usually, always",
        "never, yearly, monthly, weekly, daily",
        "none, verylow vlow, low, medium med mid middle moderate normal average, high,"
        " veryhigh vhigh",
        "none, mild, moderate, severe",
        "terrible verypoor verybad, poor bad, fair average ok, good, verygood vgood, excellent",
        "xs, s small, m medium med, l large big, xl, xxl",
        "beginner, intermediate, advanced, expert",
        "monday mon, tuesday tue, wednesday wed, thursday thu thur, friday fri, saturday sat,"
        " sunday sun",
        "january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,"
        " september sep, october oct, november nov, december dec",
        "非常不同意 完全不同意 很不同意, 不同意, 比较不同意 不太同意, 一般 中立 不确定,"
        " 比较同意, 同意, 非常同意 完全同意 很同意",
        "非常不满意 很不满意, 不满意, 比较不满意 不太满意, 一般, 比较满意, 满意, 很满意 非常满意",
        "完全不符合 非常不符合, 不符合, 比较不符合 不太符合, 一般 不确定, 比较符合, 符合,"
        " 完全符合 非常符合",
        "从不 从来不, 很少, 偶尔, 有时, 经常, 总是",
        "很低, 低, 较低, 中 中等, 较高, 高, 很高",
        "很差, 差 不及格, 及格, 中 中等 一般, 良 良好 好, 优 优秀 很好",
        "小, 中, 大",
        "小学, 初中, 高中 中专, 大专 专科, 本科, 硕士 研究生, 博士",
        "一年级, 二年级, 三年级, 四年级, 五年级, 六年级, 初一 七年级, 初二 八年级, 初三 九年级,"
        " 高一, 高二, 高三, 大一, 大二, 大三, 大四, 研一, 研二, 研三",
        "星期一 周一, 星期二 周二, 星期三 周三, 星期四 周四, 星期五 周五, 星期六 周六, 星期日 周日",
    )
]
NUMBER = re.compile(r"((?:(?<![\w.)])-)?\d+(?:[,. ]\d{3}\b)*(?:\.\d+)?)\s*(k\b|万|千)?")
MULTIPLES = {"k": 1e3, "千": 1e3, "万": 1e4, "": 1}
#: Spans of time, in minutes.
TIMES = {
    r"min|分": 1, r"hour|hr|小时": 60, r"day|天": 1_440, r"week|周": 10_080, r"month|月": 43_830,
    r"year|yr|年|岁": 525_960,
}  # fmt: skip
BELOW = re.compile(r"<|≤|under|below|less|fewer|up to|以下|以内|不到|不足|少于|低于|小于")
ABOVE = re.compile(r">|≥|\+$|over|above|more|以上|超过|多于|高于|大于")


def canonical(label: str) -> str:
    """Return a key that is equal for labels that look the same. é may be one character or two."""
    return unicodedata.normalize("NFC", label)


def loose(label: str) -> str:
    """Return a key that is equal for labels that differ only in case, spacing or width."""
    return "".join(unicodedata.normalize("NFKC", label).casefold().split())


def respellings(commonest_first: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """Map each rare spelling to the most common label that has the same key."""
    first: dict[str, str] = {}
    usual = {label: first.setdefault(key(label), label) for label in commonest_first}
    return {label: other for label, other in usual.items() if label != other}


def can_merge(labels: Sequence[str], merged: dict[str, str]) -> bool:
    """Return False if case is meaningful: in genotypes like Aa, or if one label would be left."""
    are_genotypes = all(re.fullmatch(r"(([a-z])\2)+", label.lower()) for label in merged)
    return len(labels) - len(merged) > 1 and not are_genotypes


def natural_order(labels: Sequence[str]) -> list[str]:
    """Sort answers by their position on a scale, and ranges by their numbers. Others come last."""
    labels = sorted(labels)
    for scale in SCALES:
        places = {word: place for place, step in enumerate(scale) for word in step}
        ranks = [places.get(re.sub(r"[-_]", "", loose(label)), len(scale)) for label in labels]
        odd = ranks.count(len(scale))
        if len(labels) - odd > 1 and odd <= (len(labels) - 1) // 3:
            return [label for _rank, label in sorted(zip(ranks, labels, strict=True))]
    if not any(map(NUMBER.search, labels)):
        return labels
    banded = 2 * sum(map(is_band, labels)) >= len(labels) - 1
    timed = all(minutes_in_unit(label) for label in labels if NUMBER.search(label))
    return sorted(labels, key=lambda label: numeric_sort_key(label, banded, timed))


def numeric_sort_key(label: str, banded: bool, timed: bool) -> tuple[str, float, int]:
    """Return a sort key. Ranges sort by their first number, and others like B2, B10, C1."""
    text = unicodedata.normalize("NFKC", label).casefold()
    if not (found := NUMBER.findall(text)):
        return ("\uffff" if banded else label), -float("inf"), 0
    (low, own), (high, last) = ((value_of(n), multiple) for n, multiple in (found[0], found[-1]))
    # In 5-10k the k belongs to both ends, and in 800-2k it does not.
    number = low * MULTIPLES[own or last * (low < high)] * (minutes_in_unit(text) if timed else 1)
    side = -1 if BELOW.search(text) else int(bool(ABOVE.search(text)))
    return ("" if banded else re.split(r"\d", label)[0]), number, side


def is_band(label: str) -> bool:
    """Return whether a label is a range: it starts with a number or puts a bound on one."""
    text = label.casefold()
    bounds = BELOW.search(text) or ABOVE.search(text)
    return bool(re.match(r"\W*\d", text) or (bounds and NUMBER.search(text)))


def value_of(number: str) -> float:
    """Return a number's value.

    A mark before three digits groups thousands, except after a lone 0.
    """
    return float(re.sub(r"(?<!^0)\.(?=\d{3}\b)|[, ]|\.(?=.*\.)", "", number))


def minutes_in_unit(label: str) -> int:
    """Return the minutes in the first unit of time that a label names, or 0."""
    found = [(m.start(), n) for word, n in TIMES.items() if (m := re.search(word, label.lower()))]
    return min(found, default=(0, 0))[1]
