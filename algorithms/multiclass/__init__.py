"""Many classes from binary classifiers: codes, their design, and decoding."""
