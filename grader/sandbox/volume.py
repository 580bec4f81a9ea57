"""A copy of the image's /usr in a volume, for engines whose storage is slow to read."""

import docker
from docker.errors import APIError

_SLOW_DRIVER = "fuse-overlayfs"  # it shares no page cache, so each container would read the compiler anew
_COPY_SECONDS = 600


def toolchain_binds(api: docker.APIClient, image: str) -> list[str]:
    """The engine fills an empty volume from the image. A second, empty one records that it finished."""
    if api.info()["Driver"] != _SLOW_DRIVER:
        return []
    name = f"mazegrade-{image.removeprefix('sha256:')[:12]}"
    binds, existing = (
        [f"{name}:/usr:ro"],
        {each["Name"] for each in api.volumes(filters={"name": name})["Volumes"] or ()},
    )
    if existing >= {name, f"{name}-complete"}:
        return binds
    patience, api.timeout = api.timeout, _COPY_SECONDS
    try:
        for partial in existing:
            api.remove_volume(partial)
        api.remove_container(api.create_container(image, "true", host_config=api.create_host_config(binds=binds))["Id"])
        api.create_volume(f"{name}-complete")
    except APIError:  # another grader is filling it, or the disk is full: do without
        return []
    finally:
        api.timeout = patience
    return binds
