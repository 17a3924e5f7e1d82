from tests.lab.conftest import dask  # noqa: F401
