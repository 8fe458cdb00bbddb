"""The player's page, the verifying page and the replay site."""
