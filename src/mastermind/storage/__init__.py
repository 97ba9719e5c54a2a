"""Saved games, in one SQLite file, and the record drawn from them."""
