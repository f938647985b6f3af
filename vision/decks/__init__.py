"""Learning a deck: from its owner's pictures to a `vision.cards.deck.Deck`, and a check of what was understood."""
