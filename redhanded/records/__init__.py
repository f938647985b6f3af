"""The lasting record of games: the log, the list of past games, statistics and exports."""
