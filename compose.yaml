# Two replicas on one PostgreSQL, at http://127.0.0.1:8081 and :8082.
# docs/operating.md shows how to set the three secrets.
x-replica: &replica
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  environment:
    RULESD_DB: postgres://rulesd@postgres/rulesd?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    RULESD_PLAY_KEY: ${RULESD_PLAY_KEY:?set it in .env}
    RULESD_AUTHOR_KEY: ${RULESD_AUTHOR_KEY:?set it in .env}
  depends_on:
    postgres:
      condition: service_healthy

services:
  replica-1:
    <<: *replica
    ports: ["127.0.0.1:8081:8080"]

  replica-2:
    <<: *replica
    ports: ["127.0.0.1:8082:8080"]

  postgres:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rulesd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that the image runs while it sets up has only a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rulesd]
      interval: 2s
      retries: 30

volumes:
  postgres:
