import pytest

from tests.conformance.wrong_ports import write_port


@pytest.fixture
def port(tmp_path):
    """Writes the naive model with some changes. A command must survive the space in its name."""
    return lambda *changes: write_port(tmp_path / "my port.py", *changes)
