import pytest

from tests.table.host import Host


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def host():
    host = Host(thinking=1)
    yield host
    await host.close()
