"""Frozen code that opens what earlier releases stored. Its results must never change."""
