from functools import partial

import pytest

from petteia import SetupError
from petteia.lab.executors import DeadlyJob, WorkerError, executor, job_seed
from petteia.lab.fingerprints import fingerprints
from tests.lab import jobs

EXPECTED = [jobs.draw(item) for item in range(50)]


def test_a_seed_depends_on_every_part():
    assert len({job_seed(1, 23), job_seed(12, 3), job_seed("1", 23), job_seed(1, 23, 0)}) == 4


@pytest.mark.slow
def test_local_workers_agree_survive_a_loss_and_pass_errors_on(tmp_path):
    assert list(executor(1).map(jobs.draw, range(50))) == EXPECTED
    with executor(2) as workers:
        assert list(workers.map(partial(jobs.die_once, tmp_path / "died"), range(50))) == EXPECTED
        assert (tmp_path / "died").exists()
        with pytest.raises(SetupError, match="No 7"):
            list(workers.map(jobs.refuse, [7]))
        assert list(workers.map(jobs.draw, range(50))) == EXPECTED
        with pytest.raises(DeadlyJob) as caught:
            list(workers.map(jobs.die_always, range(4)))
        assert caught.value.item == 2


@pytest.mark.slow
def test_a_cluster_agrees_and_survives_a_lost_worker(dask, tmp_path):
    with executor(scheduler=dask.address) as workers:
        assert list(workers.map(partial(jobs.die_once, tmp_path / "died"), range(50))) == EXPECTED
        assert sorted(worker.poll() is None for worker in dask.workers) == [False, True]
        with pytest.raises(SetupError, match="No 7"):
            list(workers.map(jobs.refuse, [7]))


@pytest.mark.parametrize("address", [" ", "nonsense://127.0.0.1:1"])
def test_a_bad_address_is_explained(address):
    with pytest.raises(WorkerError, match="scheduler"):
        executor(scheduler=address)


@pytest.mark.slow
def test_a_cluster_refuses_a_worker_with_other_code(dask, tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    with executor(scheduler=dask.address) as workers:
        workers.require(fingerprints(["only_here"]))
        with pytest.raises(WorkerError, match="other code or weights in only_here"):
            list(workers.map(jobs.draw, [1]))


def test_a_fingerprint_follows_code_and_weights_but_not_compiled_files(tmp_path, monkeypatch):
    (folder := tmp_path / "some_package" / "strategy").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path)
    seen = []
    for name in ("rules.py", "weights.npz", "rules.so"):
        (folder / name).write_text(name)
        seen.append(fingerprints(["some_package.strategy"])["some_package"])
    assert seen[0] != seen[1] == seen[2]
