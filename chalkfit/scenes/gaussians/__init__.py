"""The pictures of Gaussian discriminant analysis."""
