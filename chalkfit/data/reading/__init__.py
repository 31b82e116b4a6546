"""Turn a file into a `Table`. Start reading in `tables.py`.

formats/ turns the bytes into a grid of cells. structure/ finds the header and the cases in that
grid. values/ gives each column a type.
"""
