"""The words of a letter to one player, in the order in which a phone shows them."""
