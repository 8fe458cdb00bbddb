"""Checking and sealing an order, and whom to trust. It uses no path, clock or terminal."""
