"""Keys in, text out, focus and caret. One folder a back end."""
