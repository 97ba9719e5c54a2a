"""Whole strategies: build them, prove them optimal, check them, and keep them in files.

Importing this package loads neither NumPy nor Numba; `solve` does.
"""

from mastermind.solver.files import StrategyFileError, load, save
from mastermind.solver.solution import NoStrategyError, Progress, SearchInterrupted, Solution
from mastermind.solver.solving import STRATEGIES, solve
from mastermind.solver.strategy import Node, Strategy, Tally, WrongStrategyError, verify

__all__ = [
    "STRATEGIES",
    "NoStrategyError",
    "Node",
    "Progress",
    "SearchInterrupted",
    "Solution",
    "Strategy",
    "StrategyFileError",
    "Tally",
    "WrongStrategyError",
    "load",
    "save",
    "solve",
    "verify",
]
