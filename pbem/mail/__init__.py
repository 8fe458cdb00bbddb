"""MIME in and out, IMAP and SMTP. Knows nothing of games; import the module you need."""
