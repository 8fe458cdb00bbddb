"""What to say: the story, the status, receipts and letters."""
