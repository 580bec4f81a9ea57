"""Which of a cluster's addresses may be sent the submissions and the seed."""

from ipaddress import ip_address

_ENCRYPTED = ("tls", "wss")


def is_protected(address: str) -> bool:
    """True if it uses TLS or stays on this machine. It is read as Dask reads it, and no name is looked up.

    An address without a scheme gets Dask's `default-scheme`. Certificates in Dask's settings do not turn TLS on.
    """
    from distributed.comm.addressing import parse_address, parse_host_port

    scheme, location = parse_address(address)
    if scheme in _ENCRYPTED:
        return True
    try:
        host, _ = parse_host_port(location, default_port=0)
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
