"""Programs that are not tests: the benchmark, mutation runs and the generator of vectors."""
