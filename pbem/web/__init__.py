"""The player's page, with its server and its runtime; and the replay site."""
