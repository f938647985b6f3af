"""A game in a terminal: its events in words, and a key for each player."""
