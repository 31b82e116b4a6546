"""`Scene`, and the pictures that several topics use."""
