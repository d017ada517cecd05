# SQLite:      docker compose up -d
# PostgreSQL:  set POSTGRES_PASSWORD and DATABASE_URL in .env (docs/postgres.md), then
#              docker compose --profile postgres up -d
services:
  bot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      DATABASE_URL: ${DATABASE_URL:-sqlite:////data/grunt.db}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      CONTACT_URL: ${CONTACT_URL:-}
      PRIVACY_URL: ${PRIVACY_URL:-}
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:15
    environment:
      POSTGRES_USER: grunt
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=grunt]
      interval: 5s

volumes:
  data:
  postgres:
