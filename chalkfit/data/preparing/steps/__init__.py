"""The steps that turn a table into a dataset. `pipeline.prepare` runs them in order."""
