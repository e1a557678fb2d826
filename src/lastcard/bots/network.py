"""A small fully connected network that gives each row one number. training/ makes its weights."""

import struct
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

WEIGHTS: Final = Path(__file__).parent / "weights"


def as_matrix(values: list[float], rows: int) -> Floats:
    return np.frombuffer(struct.pack(f"{len(values)}f", *values), np.float32).reshape(rows, -1)


class Network:
    """`parameters` holds each layer's matrix, followed by its bias."""

    def __init__(self, parameters: list[Floats]) -> None:
        self.parameters = parameters

    @staticmethod
    def load(path: Path) -> "Network":
        with np.load(path) as stored:
            return Network([stored[name].astype(np.float32) for name in stored.files])

    def save(self, path: Path) -> None:
        np.savez(path, *[values.astype(np.float16) for values in self.parameters])

    def layers(self, rows: Floats) -> list[Floats]:
        """The input, and then each layer's output."""
        outputs = [rows]
        for place in range(0, len(self.parameters), 2):
            if place:
                np.maximum(outputs[-1], 0, out=outputs[-1])
            outputs.append(outputs[-1] @ self.parameters[place] + self.parameters[place + 1])
        return outputs

    def scores(self, rows: Floats) -> Floats:
        return self.layers(rows)[-1][:, 0]
