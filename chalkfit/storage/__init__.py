"""The files, the draft and the answers that a user's browser stores as small records."""
