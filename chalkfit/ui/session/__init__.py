"""One tab's session, and its exchange with the browser."""
