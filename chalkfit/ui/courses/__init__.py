"""The Lessons page, and a lesson above a picture."""
