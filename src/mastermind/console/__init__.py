"""The terminal: drawing, and reading what is typed."""

from mastermind.console.source import ask

__all__ = ["ask"]
