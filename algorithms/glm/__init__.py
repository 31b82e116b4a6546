"""Generalized linear models, and the optimizers that fit them."""
