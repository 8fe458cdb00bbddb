"""The game's record, and all that adds to it or checks it. No file, clock or mail is here."""
