import pytest

from tests.lineage.examples import built_project
from warehouse.database import reading


@pytest.fixture(scope="session")
def project(before):
    with reading(before.warehouse) as connection:
        return built_project(connection)
