"""The pictures of a generalized linear model and its optimizer."""
