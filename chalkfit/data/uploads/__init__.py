"""A user's own file, and the choices that change how it is read."""
