import sys

import pytest

from petteia.cli import main

PROCESS_FIXTURES = {"postgresql_server"}


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs `petteia ...`, and returns its output or the sentence that it failed with."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["petteia", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or capsys.readouterr().out

    return command


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    from tests.static_site import built_site

    yield from built_site(tmp_path_factory.mktemp("site"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if PROCESS_FIXTURES & set(item.fixturenames):
            item.add_marker("slow")


def pytest_generate_tests(metafunc):
    """Give `conformance_table` each of the module's TABLES, with a seed."""
    if "conformance_table" in metafunc.fixturenames:
        cases = [{"seed": seed, **table} for seed, table in enumerate(metafunc.module.TABLES)]
        ids = [f"seed {case['seed']}, {case['players']} players" for case in cases]
        first, *rest = cases
        cases = [first, *(pytest.param(case, marks=pytest.mark.slow) for case in rest)]
        metafunc.parametrize("conformance_table", cases, ids=ids)


pytest.register_assert_rewrite("tests.games")
