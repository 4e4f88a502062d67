"""The search beside OpenSpiel's MCTSBot, as the first player in Pig to 100 against best play."""

import random
import re
import subprocess
from time import process_time

import numpy as np
import pyspiel
from numpy.typing import NDArray

from programs import BINARIES

GOAL: int = 100
GAMES: int = 100
STEPS: int = 50_000
HOLD: int = 1


def solve() -> NDArray[np.float64]:
    """The mover's chance, by the mover's bank, the other bank and the turn's total."""
    win = np.ones((GOAL, GOAL, GOAL + 6))
    own, _, turn = np.ogrid[:GOAL, :GOAL, :GOAL]
    is_over = own + turn >= GOAL
    for _sweep in range(200):
        passed = 1 - win[:, :, 0].T
        for total in reversed(range(GOAL)):
            roll = (passed + win[:, :, total + 2 : total + 7].sum(axis=2)) / 6
            hold = passed[np.minimum(np.arange(GOAL) + total, GOAL - 1)]
            win[:, :, total] = np.where(is_over[:, :, total], 1, np.maximum(roll, hold))
    assert abs(win[0, 0, 0] - 0.530592725274) < 1e-9
    return win


def theirs(win: NDArray[np.float64], simulations: int, games: int) -> tuple[float, float]:
    """The chance given away, and the CPU seconds of a move."""
    game = pyspiel.load_game("pig", {"winscore": GOAL})
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, simulations, 1000, True, 1, False)
    dice, lost, seconds, moves = random.Random(1), 0.0, 0.0, 0
    for _ in range(games):
        state, banks, turn = game.new_initial_state(), [0, 0], 0
        while banks[mover := state.current_player()] + turn < GOAL:
            own, other = banks[mover], banks[1 - mover]
            roll = (1 - win[other, own, 0] + win[own, other, turn + 2 : turn + 7].sum()) / 6
            values = [roll, 1 - win[other, own + turn, 0]]
            action = values.index(max(values))
            if mover == 0:
                began = process_time()
                action = bot.step(state)
                seconds, moves = seconds + process_time() - began, moves + 1
                lost += max(values) - values[action]
            state.apply_action(action)
            if action == HOLD:
                banks[mover], turn = own + turn, 0
            else:
                face = dice.randint(1, 6)
                state.apply_action(face - 1)
                turn = 0 if face == 1 else turn + face
    return lost / games, seconds / moves


def ours() -> tuple[float, float]:
    """The same. Its time is on the wall clock, which can only be more than its CPU time."""
    command = [str(BINARIES / "known-games"), "pig-search", str(STEPS), str(GAMES)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return float(done.stdout.split()[-1]), float(re.findall(r"([\d.]+) ms", done.stderr)[0]) / 1000


def main() -> None:
    win, (our_loss, our_seconds) = solve(), ours()
    simulations = round(300 * our_seconds / theirs(win, 300, 3)[1])
    loss, seconds = theirs(win, simulations, GAMES)
    print(f"Here, {STEPS} steps: {our_seconds * 1000:.1f} ms a move, gives away {our_loss:.2%}")
    print(f"MCTSBot, {simulations} simulations: {seconds * 1000:.1f} ms a move, gives away {loss:.2%}")


if __name__ == "__main__":
    main()
