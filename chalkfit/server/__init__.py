"""The process: its command, its routes, its shared results, and who computes next."""
