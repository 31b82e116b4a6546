"""The server process: its command, its routes, its scheduler and its uploads."""
