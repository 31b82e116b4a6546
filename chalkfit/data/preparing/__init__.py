"""Turn a table and the user's choices into a dataset. Start reading in `pipeline.py`."""
