"""Who gets a letter and when: players' letters, reminders, and the moderator's alerts."""
