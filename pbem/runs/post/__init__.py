"""Letters to the players, and fetching and sending mail."""
