# Nod and Ollama on one machine. Settings and tokens go in .env: see docs/operations.md.
services:
  nod:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      NOD_MODEL_URL: http://ollama:11434
      NOD_DASHBOARD_LISTEN: 0.0.0.0:8470
    ports: ["127.0.0.1:8470:8470"]
    volumes: ["nod:/data"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # A mail that is being sent is not cut short.
    stop_grace_period: 1m
    depends_on: [ollama, models]

  ollama:
    image: ollama/ollama
    restart: unless-stopped
    volumes: ["ollama:/root/.ollama"]
    healthcheck:
      test: [CMD, ollama, list]
      interval: 5s

  # Pulls the two models, and ends. Nod takes commands meanwhile.
  models:
    image: ollama/ollama
    environment:
      OLLAMA_HOST: ollama:11434
      CHAT: ${NOD_MODEL_CHAT:-qwen3:4b-instruct}
      EMBED: ${NOD_MODEL_EMBED:-qwen3-embedding:0.6b}
    entrypoint: [sh, -c, 'ollama pull "$$EMBED" && ollama pull "$$CHAT"']
    depends_on:
      ollama: {condition: service_healthy}

volumes:
  nod:
  ollama:
