"""Chalkfit: a playground for watching classical machine learning work."""
