from grader.sandbox.interface import Job, Limits
from grader.sandbox.wide import WideSandbox


def test_a_batch_that_is_spread_keeps_its_order(any_sandbox):
    limits = Limits(cpu=5, wall=5, memory=64 << 20, output=100)
    inputs = [str(number).encode() for number in range(31)]
    with WideSandbox(any_sandbox.backend) as sandbox:
        runs = sandbox.run({}, [Job(("cat",), limits, each) for each in inputs])
    assert [run.output for run in runs] == inputs
