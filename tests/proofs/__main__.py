"""Proves that the installed damit follows the rules. `command` says how."""

import sys

from .command import main

sys.exit(main())
