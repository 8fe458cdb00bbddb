"""Blocks and shapes as text, Markdown, HTML, SVG and PNG. It knows no game."""
