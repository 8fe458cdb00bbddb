"""Everything on disk: the game file, the inbox, the keyring, settings and git."""
