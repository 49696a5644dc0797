"""What is checked by running every case, or many, because the solver cannot follow it.

interface  the classes and the parameters are those that the theorems take them to be
counter    the build counter does what its summaries say
samples    the plain listing, the rest of what a list of actions does, and `best_dam`
"""

from . import counter, interface, samples  # noqa: F401 (they register themselves)
