import pytest

from tests.conformance.running import damit
from tests.conformance.wrong_ports import write_port


@pytest.fixture
def port(tmp_path):
    """Writes a port with some changes. A command must survive the space in its name."""
    return lambda *changes: write_port(tmp_path / "my port.py", *changes)


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported") / "new" / "folder"
    assert "in them are provisional" in damit("vectors", folder).stdout
    return folder
