"""The pictures of output codes."""
