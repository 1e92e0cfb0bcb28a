# One image for the coordinator, the workers and the clients. Build it from the project's root:
#
#   docker build -f docker/Dockerfile -t ice .

ARG BASE_IMAGE=debian:12-slim

FROM ${BASE_IMAGE} AS build
# A tarball from `make tarball`, by its path from the project's root. With none, this stage compiles
# one. A condition serves better than a second stage, which the classic builder would never skip.
ARG TARBALL=
WORKDIR /source
COPY scripts/packages scripts/
RUN [ -n "$TARBALL" ] || scripts/packages install build cluster
COPY . .
RUN if [ -z "$TARBALL" ]; then \
      make tarball BUILD=/build CMAKE_FLAGS=-DICE_WITH_GUI=OFF || exit; \
    fi; \
    mkdir /unpacked && \
    tar -xzf ${TARBALL:-/build/packages/*.tar.gz} -C /unpacked --strip-components=1 --no-same-owner

FROM ${BASE_IMAGE}
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 7460 --create-home ice && \
    install -d -o ice -g ice -m 700 /home/ice/.config /home/ice/.config/ice
COPY --from=build /unpacked/bin /usr/local/bin
COPY --from=build /unpacked/share/doc/ice/examples /home/ice/examples
COPY --from=build /unpacked/share/doc/ice/licenses /usr/local/share/doc/ice/licenses
USER 7460
WORKDIR /home/ice
EXPOSE 7460 7461
CMD ["ice-worker", "--listen"]
