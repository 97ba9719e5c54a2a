"""The game itself: standard library only, and no input or output.

Read it in this order: pegs, scoring, rules, protocols, players, game, digit_game.
"""
