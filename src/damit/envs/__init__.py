"""Actions and views as numbers, for learning and search frameworks.

The modules `pettingzoo` and `openspiel` share this encoding, and each needs the extra of its name.
The encoding itself needs no extra.
"""

from typing import Final

from ._observations import OBSERVATION_LAYOUT, encode_view
from ._steps import ACTION_NAMES, decode_action, encode_action, legal_steps

__all__ = [
    "ACTION_NAMES",
    "ENCODING_VERSION",
    "OBSERVATION_LAYOUT",
    "decode_action",
    "encode_action",
    "encode_view",
    "legal_steps",
]

ENCODING_VERSION: Final = 1
"""The action numbers and the observation layout of a version never change."""
