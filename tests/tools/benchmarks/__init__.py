"""Speed, as ratios to other game libraries in one run: `nox -s bench`."""
