"""Finds the toolchain image, and builds it on first use."""

import hashlib
import io
import re
from collections.abc import Callable, Sequence

import docker
from docker.errors import APIError

from grader.sandbox.deadlines import within
from grader.support.bundled import DOCKERFILE
from grader.support.errors import GraderFault

PULL_SILENCE_SECONDS = 8
BUILD_SILENCE_SECONDS = 300
BUILD_SECONDS = 3600
_WITH_PACKAGES = """ARG BASE
FROM ${{BASE}}
USER root
RUN apt-get update --error-on=any -o Acquire::http::Timeout=8 -o Acquire::Retries=0 \\
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends {} \\
    && rm -rf /var/lib/apt/lists/*
USER 65534:65534
"""
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def ensure_image(
    api: docker.APIClient, base: str, progress: Callable[[str], None], packages: Sequence[str] = ()
) -> str:
    """Gives the id of the toolchain image, with these Debian packages on top."""
    tag, image = _ensure(api, DOCKERFILE.read_bytes().replace(b"\r\n", b"\n"), base, progress)
    if not packages:
        return image
    return _ensure(api, _WITH_PACKAGES.format(" ".join(sorted(set(packages)))).encode(), tag, progress)[1]


def _ensure(api: docker.APIClient, recipe: bytes, base: str, progress: Callable[[str], None]) -> tuple[str, str]:
    """Gives an image's tag and id. The tag is a hash of what it is made from, so a change builds a new one."""
    tag = "mazegrade:" + hashlib.sha256(recipe + base.encode()).hexdigest()[:12]
    if not (found := _image_id(api, tag)):
        if not _image_id(api, base):
            _check_registry(api, base)
        progress(f"Building the toolchain image {tag}. This happens once and takes a few minutes.")
        within(BUILD_SECONDS, lambda: _build(api, recipe, tag, base, progress))
    return tag, found or str(api.inspect_image(tag)["Id"])


def _image_id(api: docker.APIClient, name: str) -> str | None:
    try:
        return str(api.inspect_image(name)["Id"])
    except APIError as error:
        if error.is_server_error():
            raise
        return None


def _check_registry(api: docker.APIClient, base: str) -> None:
    """A pull waits for ever on a registry that does not answer; this question times out."""
    patience, api.timeout = api.timeout, PULL_SILENCE_SECONDS
    try:
        api.inspect_distribution(base)
    except OSError as error:
        if getattr(error, "status_code", None) != 404:  # Podman does not know the question
            cause = getattr(error, "explanation", None) or "its registry does not answer"
            raise GraderFault(f"the base image {base} cannot be pulled: {cause}") from error
    finally:
        api.timeout = patience


def _build(api: docker.APIClient, recipe: bytes, tag: str, base: str, progress: Callable[[str], None]) -> None:
    events = api.build(
        fileobj=io.BytesIO(recipe),
        tag=tag,
        buildargs={"BASE": base},
        network_mode="host",  # whatever reaches a package mirror from this machine then works here too
        rm=True,
        forcerm=True,
        decode=True,
        timeout=BUILD_SILENCE_SECONDS,
    )
    log = ""
    for event in events:
        if "error" in event:  # the engine only quotes the command; apt says why, in pieces
            cause = re.search(r"(E: |W: Failed).*", log)
            raise GraderFault(f"the toolchain image cannot be built: {cause[0] if cause else event['error']}")
        log += (text := _COLOUR.sub("", event.get("stream") or event.get("status") or ""))
        if text.strip():
            progress(text.strip().splitlines()[-1])
