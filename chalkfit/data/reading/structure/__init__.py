"""The structure of a table: its header, its columns, and the rows that are not cases."""
