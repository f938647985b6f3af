"""Finding cards in a picture, naming them, and learning a deck."""
