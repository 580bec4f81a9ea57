# The toolchain that students' programs are built and run with.
ARG BASE=debian:trixie-slim
FROM ${BASE}

# The JDK's installer expects the manual folder, which slim images leave out.
# A mirror that cannot be reached must fail the build in seconds, so that another sandbox gets its turn.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update --error-on=any -o Acquire::http::Timeout=8 -o Acquire::Retries=0 \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        gcc g++ make libc6-dev python3 default-jdk-headless \
    && rm -rf /var/lib/apt/lists/*

# Parsing these two takes most of a C++ build. g++ uses the precompiled form only where it is equivalent,
# so these flags follow grader/sources/languages.py.
RUN for header in $(find /usr/include -path '*/c++/*' \( -name iostream -o -name stdc++.h \)); do \
        g++ -std=gnu++17 -O0 -fsigned-char -fpermissive -w -fno-unreachable-traps -x c++-header "$header" -o "$header.gch" \
        || true; \
    done

USER 65534:65534
