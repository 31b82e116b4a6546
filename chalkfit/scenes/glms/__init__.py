"""Views of the exponential families, and of the models that they give."""
