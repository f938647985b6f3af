"""What a family or a club keeps across games: the roster, results, standings and backups."""
