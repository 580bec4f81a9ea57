"""Nothing goes to a cluster in the clear. No test here opens a connection."""

from types import SimpleNamespace

import dask
import pytest
from helpers import suite_with

from grader.grading import cluster
from grader.grading.cluster_addresses import is_protected
from grader.support.errors import InputError


@pytest.fixture
def connections(monkeypatch):
    """Stands in for Dask's client, whose scheduler listens on every interface. Gives each address asked for."""
    asked = []

    class Client:
        def __init__(self, address, **_):
            asked.append(address)

        def scheduler_info(self):
            return {"address": "tcp://192.0.2.1:8786"}

        def close(self):
            pass

    monkeypatch.setattr("distributed.Client", Client)
    return asked


@pytest.mark.parametrize(
    "address", ["127.0.0.1:8786", "tcp://127.0.0.2:1", "LocalHost:8786", "tcp://[::1]:8786", "tls://head.invalid:8786"]
)
def test_tls_and_loopback_are_taken(address):
    assert is_protected(address)


@pytest.mark.parametrize(
    "address",
    ["192.0.2.1:1", "tcp://head.invalid:1", "ws://head.invalid:1", "0.0.0.0:1", ":1", "127.0.0.1.invalid:1", "::1"],
)
def test_anything_else_is_refused_before_connecting(address, connections):
    with pytest.raises(InputError, match="without TLS"):
        cluster.Cluster(address, suite_with(), ["docker"], print)
    assert connections == []


def test_only_the_default_scheme_in_dasks_settings_turns_tls_on():
    with dask.config.set({"distributed.comm.require-encryption": True, "distributed.comm.tls.ca-file": "cert.pem"}):
        assert not is_protected("head.invalid:8786")
    with dask.config.set({"distributed.comm.default-scheme": "tls"}):
        assert is_protected("head.invalid:8786")
        assert not is_protected("tcp://head.invalid:8786")


def test_a_scheduler_that_also_listens_beyond_loopback_is_refused(connections):
    with pytest.raises(InputError, match=r"listens at tcp://192\.0\.2\.1"):
        cluster.Cluster("127.0.0.1:8786", suite_with(), ["docker"], print)


def test_a_remote_worker_without_tls_is_sent_nothing(monkeypatch):
    client = SimpleNamespace(status="running", nthreads=lambda: {"tcp://192.0.2.1:1": 4, "tcp://127.0.0.1:1": 1})
    monkeypatch.setattr(cluster, "_connect", lambda _: client)
    told, called = [], []
    ours = cluster.Cluster("", suite_with(), ["docker"], told.append)
    ours._call = lambda workers, *_: called.extend(workers) or cluster.Setup("docker", ())
    assert ours.agree(lambda: None)[1] == 1
    assert called == ["tcp://127.0.0.1:1"]
    assert "192.0.2.1:1: without TLS" in told[0]
