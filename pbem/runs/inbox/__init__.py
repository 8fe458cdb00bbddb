"""From the files and mails of an inbox to submissions."""
