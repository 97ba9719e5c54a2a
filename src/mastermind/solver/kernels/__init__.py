"""The compiled parts of the solver. Importing any of them imports Numba."""
