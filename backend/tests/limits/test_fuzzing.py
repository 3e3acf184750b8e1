from tests.support.fuzzing import fuzz, fuzzable

SMALL = "--phases=fuzzing", "--max-examples=4", "--seed=1"


async def test_schemathesis_finds_no_server_error_as_a_shopper(tmp_path):
    """`python -m benchmarks.fuzzing` is the long run."""
    async with fuzzable(tmp_path / "shop") as host:
        run = await fuzz(host, "shopper", tmp_path / "run", *SMALL, seconds=300)
    assert run.has_passed, run.report
    assert len({operation for status, operation in run.statuses if status < 300}) >= 5
