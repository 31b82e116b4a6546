"""Controls as data, and those that several topics offer."""
