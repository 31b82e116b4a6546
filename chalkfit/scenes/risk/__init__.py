"""Views of empirical risk minimization."""
