# PostgreSQL, a migration step, copies of the service and nginx. See docs/deployment.md.
# Upgrade with deploy/upgrade: `docker compose up` would remove the copies before it migrates.

x-logging: &logging
  driver: json-file
  options: {max-size: 50m, max-file: "5"}

x-kosynka: &kosynka
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging
  environment:
    DATABASE_URL: postgresql://kosynka@postgres:5432/kosynka
    # Apart from the URL, where some characters would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env, see deploy/example.env}
    KOSYNKA_SECRET_KEY: ${KOSYNKA_SECRET_KEY:?set it in .env, see deploy/example.env}
    KOSYNKA_PROXIES: "1"
    # These come from .env, if they are there.
    KOSYNKA_ALLOWED_HOSTS:
    KOSYNKA_CORS_ORIGINS:
    KOSYNKA_HSTS_SECONDS:
    KOSYNKA_HSTS_SUBDOMAINS:
    KOSYNKA_HTTPS:
    KOSYNKA_LIMIT_ADDRESS_LOGINS:
    KOSYNKA_LIMIT_ADDRESS_WRONG_PASSWORDS:
    KOSYNKA_LIMIT_ANALYSES:
    KOSYNKA_LIMIT_APPLICATION_CONTESTS:
    KOSYNKA_LIMIT_APPLICATION_PLAYERS:
    KOSYNKA_LIMIT_CONTESTS:
    KOSYNKA_LIMIT_DAILY_STEPS:
    KOSYNKA_LIMIT_DEALS:
    KOSYNKA_LIMIT_EXPORTS:
    KOSYNKA_LIMIT_HINTS:
    KOSYNKA_LIMIT_LETTERS:
    KOSYNKA_LIMIT_LOGINS:
    KOSYNKA_LIMIT_MOVES:
    KOSYNKA_LIMIT_PICTURES:
    KOSYNKA_LIMIT_RECIPIENT_LETTERS:
    KOSYNKA_LIMIT_REPLAYS:
    KOSYNKA_LIMIT_REQUESTS:
    KOSYNKA_LIMIT_SIGNUPS:
    KOSYNKA_LIMIT_WRONG_PASSWORDS:
    KOSYNKA_LOG_FORMAT:
    KOSYNKA_LOG_LEVEL:
    KOSYNKA_MAIL_FROM:
    KOSYNKA_MAX_PAUSES:
    KOSYNKA_METRICS_TOKEN:
    KOSYNKA_MIN_PACE_MS:
    KOSYNKA_PUBLIC_URL:
    KOSYNKA_RATE_LIMITS:
    KOSYNKA_SMTP_URL:
    KOSYNKA_STRICT_RANKING:
    KOSYNKA_TIME_ZONE:
    KOSYNKA_TRUSTED_NETWORKS:

services:
  postgres:
    image: postgres:17-bookworm
    # A copy of the service holds up to 16 connections.
    command: [postgres, -c, max_connections=200]
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256m
    logging: *logging
    environment:
      POSTGRES_USER: kosynka
      POSTGRES_DB: kosynka
      POSTGRES_PASSWORD: *password
    volumes:
      # From PostgreSQL 18 on, the image wants /var/lib/postgresql: see docs/deployment.md.
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while a new database is being set up, only the socket answers.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kosynka]
      interval: 5s
      timeout: 5s
      retries: 24

  migrate:
    <<: *kosynka
    command: [kosynka, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  service:
    <<: *kosynka
    command: [kosynka, serve, --bind, "0.0.0.0:8000", --no-migrate]
    restart: unless-stopped
    stop_grace_period: 30s
    deploy:
      replicas: ${COPIES:-2}
    depends_on:
      migrate: {condition: service_completed_successfully}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.build_opener(web.ProxyHandler({})).open("http://127.0.0.1:8000/readyz")
      interval: 10s
      timeout: 8s
      start_period: 3m

  nginx:
    image: nginx:1.30-alpine
    restart: unless-stopped
    logging: *logging
    ports:
      - ${HTTP_PORT:-80}:80
      - ${HTTPS_PORT:-443}:443
    volumes:
      - ./deploy/nginx:/etc/nginx:ro

volumes:
  database:
