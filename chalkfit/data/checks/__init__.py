"""Checks that warn when a fit on a dataset would mislead."""
