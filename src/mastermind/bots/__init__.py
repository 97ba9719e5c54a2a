"""Grading bots in the arena, and the Gymnasium environment in `mastermind.bots.gym`."""

MOST_GUESSES = 100
"""Under rules with no attempt limit, a bot's game ends here."""
