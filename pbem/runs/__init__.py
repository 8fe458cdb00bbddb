"""One run under the lock: read the inbox, resolve, save, and write to the players."""
