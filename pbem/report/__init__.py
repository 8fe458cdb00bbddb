"""Events and positions as text, HTML and pictures."""
