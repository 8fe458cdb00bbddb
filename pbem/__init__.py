"""A referee for board games played by email."""

__version__ = "2.0.0"
