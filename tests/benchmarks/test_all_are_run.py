import pytest

from tests.servers import ROOT

BENCHMARKS = [file for file in ROOT.glob("benchmarks/*.py") if '"__main__"' in file.read_text()]


@pytest.mark.benchmark
def test_every_benchmark_has_a_test_that_runs_it():
    def is_run(benchmark):
        test = ROOT / "tests/benchmarks" / f"test_{benchmark.name}"
        return test.exists() and "mark.benchmark" in test.read_text()

    assert BENCHMARKS
    assert sorted(file.name for file in BENCHMARKS if not is_run(file)) == []
