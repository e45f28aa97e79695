# A served hall. Put POSTGRES_PASSWORD in a file named .env, then `docker compose up --detach`.
# For other machines, also put this PC's address there, as BINGOHALL_ALLOWED_HOSTS.
# Any other setting goes there too, and so does BINGOHALL_SECOND_DISK.
# The set-up code is in `docker compose logs web`. See docs/operations.md.
name: bingohall

x-hall: &hall
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://bingohall@postgres:5432/bingohall
    PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD and put it in .env}
    REDIS_URL: redis://redis:6379/0
    BINGOHALL_DATA_DIR: /data
    BINGOHALL_IN_CONTAINER: "1"
    BINGOHALL_SECRET_KEY: ${BINGOHALL_SECRET_KEY:-}
    BINGOHALL_HTTPS: ${BINGOHALL_HTTPS:-0}
    BINGOHALL_HTTPS_PORT: ${BINGOHALL_HTTPS_PORT:-8443}
    BINGOHALL_ALLOWED_HOSTS: ${BINGOHALL_ALLOWED_HOSTS:-}
    BINGOHALL_TRUSTED_PROXIES: ${BINGOHALL_TRUSTED_PROXIES:-}
    BINGOHALL_TRUSTED_ORIGINS: ${BINGOHALL_TRUSTED_ORIGINS:-}
    BINGOHALL_NETWORK_NAME: ${BINGOHALL_NETWORK_NAME:-}
    BINGOHALL_LINK_HOST: ${BINGOHALL_LINK_HOST:-}
    BINGOHALL_MAX_SOCKETS: ${BINGOHALL_MAX_SOCKETS:-}
    BINGOHALL_MAX_UPLOAD_MB: ${BINGOHALL_MAX_UPLOAD_MB:-}
    BINGOHALL_WEB_THREADS: ${BINGOHALL_WEB_THREADS:-}
    BINGOHALL_LOG_REQUESTS: ${BINGOHALL_LOG_REQUESTS:-0}
    BINGOHALL_PRACTICE: ${BINGOHALL_PRACTICE:-0}
    BINGOHALL_DEBUG: ${BINGOHALL_DEBUG:-0}
  volumes:
    - hall:/data
    - ${BINGOHALL_SECOND_DISK:-second-disk}:/second-disk

# The web process migrates the database, so the others wait for it.
x-after-web: &after-web
  web:
    condition: service_healthy
  redis:
    condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: bingohall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD and put it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bingohall]
      interval: 5s
      retries: 12

  # It holds nothing that must outlive it.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  web:
    <<: *hall
    command: [bingohall, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${BINGOHALL_PUBLISH:-8000}:8000
      - ${BINGOHALL_HTTPS_PORT:-8443}:${BINGOHALL_HTTPS_PORT:-8443}
      # A link's host sets BINGOHALL_LINK_PUBLISH=8470, to let the other halls in.
      - ${BINGOHALL_LINK_PUBLISH:-127.0.0.1:}:8470
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=8)
      interval: 10s
      start_period: 2m

  worker:
    <<: *hall
    command: [celery, --app, bingohall.celery, worker]
    depends_on: *after-web
    healthcheck:
      test: [CMD, celery, --app, bingohall.celery, inspect, ping]
      interval: 2m
      start_period: 1m

  beat:
    <<: *hall
    command: [celery, --app, bingohall.celery, beat]
    depends_on: *after-web
    healthcheck:
      test: [CMD, sh, -c, 'find "$$BINGOHALL_DATA_DIR" -name "celery-beat*" -mmin -2 | grep -q .']
      interval: 1m
      start_period: 1m

volumes:
  hall:
  postgres:
  # This stands in until BINGOHALL_SECOND_DISK names a folder on another disk.
  second-disk:
