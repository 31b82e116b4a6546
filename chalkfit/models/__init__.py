"""The models of the app. Each takes a dataset and settings, and gives a `Fitted`."""
