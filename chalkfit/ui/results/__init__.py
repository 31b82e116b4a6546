"""A model's page: the player and the tabs."""
