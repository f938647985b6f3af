"""What happened in each game, as text: its log, the list of past games, statistics and exports. No pictures."""
