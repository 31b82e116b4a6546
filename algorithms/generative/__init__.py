"""Classifiers that model each class, and decide by Bayes' rule."""
