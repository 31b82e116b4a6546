"""The values in a column: numbers, dates, labels, ids and missing values."""
