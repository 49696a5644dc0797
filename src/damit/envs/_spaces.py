"""The Gymnasium spaces of the PettingZoo environment."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._observations import FIELDS, SECRET_FIELDS, Field
from ._steps import ACTION_NAMES


class Discrete(spaces.Discrete):  # type: ignore[type-arg,unused-ignore]
    """The action numbers. Given no mask, `sample` uses the agent's own, so its step is legal.

    PettingZoo's `state_test` samples in that way. The class keeps its base's name, because some
    training libraries tell spaces apart by name.
    """

    present_mask: Callable[[], NDArray[np.int8]] | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is not None:  # an argument since Gymnasium 1.1
            return super().sample(mask, probability)
        if mask is None and self.present_mask and (legal := self.present_mask()).any():
            mask = legal
        return super().sample(mask)

    def __getstate__(self) -> dict[str, Any]:
        """A copy of the space alone belongs to no game."""
        return {**vars(self), "present_mask": None}


def observation_space() -> spaces.Dict:
    mask = spaces.Box(0, 1, (len(ACTION_NAMES),), np.int8)
    return spaces.Dict({"observation": _box(FIELDS), "action_mask": mask})


def state_space() -> spaces.Box:
    return _box(FIELDS + SECRET_FIELDS)


def _box(fields: tuple[Field, ...]) -> spaces.Box:
    most = np.array([field.most for field in fields for _ in range(field.size)], np.float32)
    return spaces.Box(0, most, dtype=np.float32)
