format: 1
page: https://example.org/play/
moderator: mo@example.org
