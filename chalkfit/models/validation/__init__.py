"""Choosing a model by rows that it was not trained on."""
