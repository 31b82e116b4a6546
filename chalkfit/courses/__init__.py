"""Courses: their file format, their slides, their homework and its marking."""
