import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--games",
        type=int,
        default=0,
        help="conformance games for each game; by default, one for each listed table",
    )


def pytest_generate_tests(metafunc):
    """Give `conformance_table` the module's TABLES, each with a seed, repeated up to --games."""
    if "conformance_table" in metafunc.fixturenames:
        tables = metafunc.module.TABLES
        count = metafunc.config.getoption("games") or len(tables)
        cases = [{"seed": seed, **tables[seed % len(tables)]} for seed in range(count)]
        ids = ["-".join(str(value) for value in case.values()) for case in cases]
        metafunc.parametrize("conformance_table", cases, ids=ids)


pytest.register_assert_rewrite("tests.games")
