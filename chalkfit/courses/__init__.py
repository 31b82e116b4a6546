"""Courses: their format, their slides, their homework and its marking."""
