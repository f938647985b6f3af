"""Finding cards in a picture, and naming them by a deck."""
