"""From a dataset and settings to a Scene: figures, frames and formulas, as plain values."""
