"""A network that can be trained: backpropagation and Adam."""

from itertools import pairwise

import numpy as np

from lastcard.bots.network import Floats, Network


class Learner(Network):
    def __init__(self, widths: list[int], rng: np.random.Generator) -> None:
        parameters = []
        for inputs, outputs in pairwise([*widths, 1]):
            scale = np.sqrt(1 / inputs) if outputs > 1 else 0.01
            parameters += [rng.normal(0, scale, (inputs, outputs)), np.zeros(outputs)]
        super().__init__([values.astype(np.float32) for values in parameters])
        self._means = [np.zeros_like(values) for values in self.parameters]
        self._squares = [np.zeros_like(values) for values in self.parameters]
        self._steps = 0

    def climb(self, layers: list[Floats], slope: Floats, rate: float) -> None:
        """One step up an objective, whose `slope` for each row's score is given. `layers` are those rows'."""
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        slope = slope[:, None]
        for layer in reversed(range(len(layers) - 1)):
            gradients = (layers[layer].T @ slope, slope.sum(axis=0))
            if layer:
                slope = (slope @ self.parameters[2 * layer].T) * (layers[layer] > 0)
            for place, gradient in enumerate(gradients, 2 * layer):
                self._means[place] += 0.1 * (gradient - self._means[place])
                self._squares[place] += 0.001 * (gradient * gradient - self._squares[place])
                self.parameters[place] += rate * self._means[place] / (np.sqrt(self._squares[place]) + 1e-9)
