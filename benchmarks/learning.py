"""One network of the evaluation as it learns: backpropagation, with Adam's steps."""

import numpy as np

from games.solver.hints.evaluation import LAST_LAYER, ROWS, SECOND_LAYER
from games.solver.simd import WIDTH

BATCH = 256  # pairs
# A choice turns on the difference between two states, so an error that both share counts less.
SHARED_ERROR = 0.1
MOMENTUM, MEMORY = 0.9, 0.999  # Adam's two betas


class Learner:
    """It starts from random weights, and learns on inputs centred and scaled as `inputs` are."""

    def __init__(self, inputs: np.ndarray, chance: np.random.Generator) -> None:
        self.chance = chance
        spread = inputs.std(axis=0)
        self.centre, self.scale = inputs.mean(axis=0) * (spread > 0), 1 / (spread + 0.5)
        self.weights = chance.normal(0, 0.15, (ROWS, WIDTH)).astype(np.float32)
        self.weights[:SECOND_LAYER] *= 0.5 * (spread > 0)[:, None]
        self.weights[LAST_LAYER:, 2:] = self.weights[:LAST_LAYER, 0] = 0  # these lead nowhere
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.steps = 0

    def network(self) -> np.ndarray:
        """The weights for inputs as they come."""
        network = self.weights.copy()
        network[:SECOND_LAYER] *= self.scale[:, None]
        network[0] -= self.centre @ network[:SECOND_LAYER]
        return network

    def learn(self, inputs: np.ndarray, targets: np.ndarray, rows: np.ndarray, rate: float) -> None:
        """Go through these rows once, in a random order."""
        rows = self.chance.permutation(rows)
        for start in range(0, len(rows) - BATCH + 1, BATCH):
            batch = rows[start : start + BATCH]
            scaled = inputs[batch].reshape(2 * BATCH, -1)
            scaled -= self.centre
            scaled *= self.scale
            gradient = self._gradient(scaled, targets[batch])
            self.steps += 1
            self.mean += (1 - MOMENTUM) * (gradient - self.mean)
            self.square += (1 - MEMORY) * (gradient * gradient + 1e-12 - self.square)
            self.weights -= rate * (1 - MEMORY**self.steps) ** 0.5 * self.mean / self.square**0.5

    def _gradient(self, inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Of the cross-entropy of both outputs."""
        layers = np.split(self.weights, (SECOND_LAYER, LAST_LAYER))
        values = [inputs]
        for layer in layers[:2]:
            values.append(np.maximum(values[-1] @ layer, 0))
            values[-1][:, 0] = 1
        error = np.zeros_like(values[-1])
        outputs = (1 + np.tanh(values[-1] @ layers[2][:, :2] / 2)) / 2
        pairs = outputs.reshape(targets.shape) - targets
        pairs -= (1 - SHARED_ERROR) / 2 * (pairs[:, :1] + pairs[:, 1:])
        error[:, :2] = pairs.reshape(-1, 2)
        gradients = [values[2].T @ error]
        for at in (2, 1):
            error = error @ layers[at].T * (values[at] > 0)
            error[:, 0] = 0
            gradients.append(values[at - 1].T @ error)
        return np.concatenate(gradients[::-1])
