"""Mastermind in a window. This needs the `gui` extra."""

from mastermind.window.main_window import MasterMindUi

__all__ = ["MasterMindUi"]
