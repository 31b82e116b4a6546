"""Many classes from binary classifiers: codes, their design, and decoding."""

from .strategies import ECOC, OneVsOne, OneVsRest

__all__ = ["ECOC", "OneVsOne", "OneVsRest"]
