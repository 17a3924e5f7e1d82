import pytest


def pytest_generate_tests(metafunc):
    """Give `conformance_table` each of the module's TABLES, with a seed."""
    if "conformance_table" in metafunc.fixturenames:
        cases = [{"seed": seed, **table} for seed, table in enumerate(metafunc.module.TABLES)]
        ids = [f"seed {case['seed']}, {case['players']} players" for case in cases]
        metafunc.parametrize("conformance_table", cases, ids=ids)


pytest.register_assert_rewrite("tests.games")
