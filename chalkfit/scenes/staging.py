"""Showing traces in some frames only."""

from collections.abc import Sequence

from .scene import Staged, Trace


def during(traces: list[Trace], frames: Sequence[bool]) -> list[Trace]:
    """These traces, visible in the frames marked True."""
    return [trace | {"visible": Staged([bool(shown) for shown in frames])} for trace in traces]
