# A coordinator and any number of workers on one machine. `docker/cluster up` starts it, and so does
#
#   docker compose -f docker/compose.yaml up --detach --build --scale worker=3

x-daemon: &daemon
  image: ${ICE_IMAGE:-ice}
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The first daemon to start writes a random token here, and the others read it.
  volumes: ["settings:/home/ice/.config/ice"]

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 3

services:
  coordinator:
    <<: *daemon
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        BASE_IMAGE: ${ICE_BASE_IMAGE:-debian:12-slim}
        TARBALL: ${ICE_TARBALL:-}
    command: [ice-coordinator, --listen]
    environment:
      ICE_COORDINATOR: localhost  # For clients that are run in this container.
    ports: ["127.0.0.1:${ICE_PORT:-7460}:7460"]
    healthcheck:
      <<: *health
      test: [CMD, ice-coordinator, --check, 127.0.0.1]

  worker:
    <<: *daemon
    depends_on: [coordinator]
    pull_policy: never  # The coordinator's service builds the image.
    stop_grace_period: 30s  # A worker takes up to 25 to hand its part of a search to the others.
    # The workers share one machine, so none may claim all that is free.
    command:
      - ice-worker
      - --listen
      - --join=coordinator
      - --threads=${ICE_WORKER_THREADS:-2}
      - --memory-limit=${ICE_WORKER_MEMORY:-2G}
    healthcheck:
      <<: *health
      test: [CMD, ice-worker, --check, 127.0.0.1]

volumes:
  settings:
