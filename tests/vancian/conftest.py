import pytest

from tests.vancian.campaign import found


@pytest.fixture
async def vancian(table):
    return await found(table)
