# The toolchain that students' programs are built and run with.
ARG BASE=debian:trixie-slim
FROM ${BASE}

# The JDK's installer expects the manual folder, which slim images leave out.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        gcc g++ libc6-dev python3 default-jdk-headless \
    && rm -rf /var/lib/apt/lists/*

USER 65534:65534
