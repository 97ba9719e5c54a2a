"""The terminal: drawing, and reading what is typed."""
