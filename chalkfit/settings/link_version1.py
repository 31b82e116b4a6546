"""What a link of version 1 meant where it left a setting out. This must never change."""

from collections.abc import Mapping


def upgraded(page: str, pairs: Mapping[str, str]) -> dict[str, str]:
    """The parameters that show the same under today's defaults."""
    view, spelled = pairs.get("view"), {}
    if page == "validation" and view in ("folds", "compare"):
        is_example = view == "folds" and pairs.get("data", "bumps") == "bumps"
        if pairs.get("degree", "auto") == "auto":
            spelled["degree"] = "5" if is_example else "1"
        if pairs.get("sweep") == "l2" and "l2" not in pairs:
            spelled["l2"] = "0"
    has_four = pairs.get("classes", "4") == "4"
    if page == "multiclass" and view == "break" and has_four and not pairs.get("answers"):
        spelled["paper"] = "0"
    return {**pairs} | spelled
