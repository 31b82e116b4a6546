"""One package per page: its settings, its mathematics, and a file for each view."""
