import duckdb
import pytest


@pytest.fixture
def connection():
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        yield connection


@pytest.fixture
def write(tmp_path_factory):
    # Not `tmp_path`, whose name holds the test's own and so could name a tour.
    folder = tmp_path_factory.mktemp("files")

    def write(name, text):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    return write
