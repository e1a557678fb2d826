"""Random four-player rounds on RLCard's raw game: uv run --no-project --with rlcard benchmarks/peers/rlcard_game.py"""

import json
import random
import time

from rlcard.games.uno.game import UnoGame

started, decisions = time.process_time(), 0
while time.process_time() - started < 4:
    game = UnoGame(num_players=4)
    state, _ = game.init_game()
    while not game.is_over():
        state, _ = game.step(random.choice(state["legal_actions"]))
        decisions += 1
print(json.dumps({"decisions_per_cpu_second": round(decisions / (time.process_time() - started))}))
