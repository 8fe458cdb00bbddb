"""The Python behind the page. It runs in a browser too, so it has no path, clock or terminal."""
