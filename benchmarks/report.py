"""Printing one figure beside its baseline and its bar."""


def row(what: str, ours: str, baseline: str, bar: str, met: bool | None) -> None:
    """One line of a Markdown table."""
    verdict = {True: "met", False: "**missed**", None: ""}[met]
    print(f"| {what} | {ours} | {baseline} | {bar} | {verdict} |", flush=True)


def head() -> None:
    """The table's head."""
    print("| What | Chalkfit | Baseline | Bar | |\n|---|---|---|---|---|")
