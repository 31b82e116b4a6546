"""Questions to ask of data: collinear columns, separable classes, and empirical risk."""
