"""One writer a format. Each starts from a Sheet, which lays a Resolution out by word positions."""
