"""One episode in Gymnasium, by an agent that plays any code that fits the board."""

import itertools

import gymnasium

import mastermind.bots.gym  # noqa: F401  (this registers the environment)
from mastermind import score

env = gymnasium.make("Mastermind-v0", rules="classic", render_mode="ansi")
board, info = env.reset(seed=1)
candidates = list(itertools.product(range(6), repeat=4))
for turn in itertools.count():
    guess = candidates[len(candidates) // 3]
    board, reward, terminated, truncated, info = env.step(guess)
    if terminated or truncated:
        break
    candidates = [code for code in candidates if score(code, guess) == tuple(board[turn, -2:])]
print(env.render(), end="")
print("The secret was", info["secret"])
