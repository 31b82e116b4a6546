"""What a user takes away: tables, scripts, experiments and the offline player."""
