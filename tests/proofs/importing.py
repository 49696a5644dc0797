"""Which code runs while damit is imported. It is watched in a process of its own."""

import inspect
import json
import subprocess
import sys
from importlib.util import cache_from_source
from pathlib import Path


def places_run(source):
    """Each function of the package as its file and its last line, and each module with line 0."""
    command = [sys.executable, "-P", __file__, source]
    said = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return {(Path(file), line) for file, line in map(json.loads, said.splitlines())}


def _origin(code):
    """The file that some code is from. Cached bytecode may be other than its source."""
    file = code.co_filename
    if code.co_name != "<module>" or code == compile(Path(file).read_bytes(), file, "exec"):
        return file
    return cache_from_source(file)


def _watch(source):
    seen = {}

    def note(frame, event, _):
        code = frame.f_code
        if event == "call" and id(code) not in seen and code.co_filename.startswith(source):
            seen[id(code)] = code
            is_function = code.co_flags & inspect.CO_OPTIMIZED
            line = max(line or 0 for *_, line in code.co_lines()) if is_function else 0
            print(json.dumps([_origin(code), line]), flush=True)  # before it can do anything

    sys.path.insert(0, str(Path(source).parent))
    sys.setprofile(note)
    __import__("damit")


if __name__ == "__main__":
    _watch(sys.argv[1])
