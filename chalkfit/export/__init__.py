"""What a user takes away: statistics, predictions, tables, scripts and files."""
