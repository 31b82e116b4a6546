"""What the tests and the benchmarks share: a real browser, a real server, and scenes."""
