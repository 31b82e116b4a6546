"""Each package here is one page. It holds settings, mathematics and a file for each view."""
