import pytest

from courtcast.warehouse.database import reading
from tests.lineage.examples import built_project


@pytest.fixture(scope="session")
def project(before):
    with reading(before.warehouse) as connection:
        return built_project(connection)
