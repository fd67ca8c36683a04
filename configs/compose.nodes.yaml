# Three nodes on Postgres. The tokens, POSTGRES_PASSWORD and NOD_MODEL_URL, a list of Ollama hosts, go in .env: see docs/scale.md.
name: nod-nodes

services:
  nod:
    build: ..
    restart: unless-stopped
    deploy:
      replicas: 3
    env_file: ../.env
    environment:
      NOD_STORE_POSTGRES_URL: postgres://nod:${POSTGRES_PASSWORD:?}@postgres/nod?sslmode=disable
      NOD_MODEL_URL: ${NOD_MODEL_URL:?}
      NOD_DASHBOARD_LISTEN: 0.0.0.0:8470
    ports: ["127.0.0.1:8470-8472:8470"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 1m
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: nod
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, nod]
      interval: 2s

volumes:
  postgres:
