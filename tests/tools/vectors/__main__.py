from pathlib import Path

from tests.tools.vectors import data_files, fingerprint, vectors

ROOT = Path(__file__).parents[3]

for name, text in data_files((ROOT / "docs/rules.md").read_text("utf-8")).items():
    (ROOT / "src/damit/conformance/data" / name).write_bytes(text.encode())

# This list only grows, so that a test notices a vector that was changed or withdrawn.
released = ROOT / "tests/data/released_vectors.txt"
lines = dict.fromkeys([*released.read_text().splitlines(), *map(fingerprint, vectors())])
released.write_bytes("".join(f"{line}\n" for line in lines).encode())
print(f"Wrote {len(vectors()):,} vectors")
