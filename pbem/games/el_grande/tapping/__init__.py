"""An answer built part by part, for a page on which it is tapped."""
