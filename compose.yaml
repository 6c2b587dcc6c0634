# Needs POSTGRES_PASSWORD and MEMORY_ADMIN_SECRET in a file named .env; see docs/operating.md.
name: memory-admin

x-memory-admin: &memory-admin
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  depends_on:
    postgres:
      condition: service_healthy
  # Every variable in it reaches the containers. Those below win.
  env_file: .env
  environment:
    DATABASE_URL: postgres://memory_admin@postgres/memory_admin
    # Outside the URL, the password may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    MEMORY_ADMIN_SECRET: ${MEMORY_ADMIN_SECRET:?set it in .env}
    MEMORY_ADMIN_HOSTS: ${MEMORY_ADMIN_HOSTS:-localhost}
    MEMORY_ADMIN_HOME: /data
    MEMORY_ADMIN_CACHE: /cache/memory-admin
  volumes:
    - data:/data
    - models:/cache

services:
  web:
    <<: *memory-admin
    command: [web, --host, 0.0.0.0]
    # The command line's key is named for its machine, so a new container replaces the last one's.
    hostname: web
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      # The first start downloads the embedding model.
      start_period: 10m

  worker:
    <<: *memory-admin
    command: [worker]

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    shm_size: 1gb
    command:
      - postgres
      - --shared_buffers=512MB
      - --work_mem=16MB
      - --random_page_cost=1.1
      - --jit=off
      # Erasure cannot reach the log, so it gets no statements, details or errors.
      - --log_min_messages=log
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: memory_admin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      # Over TCP, because the image's first, temporary server listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=memory_admin]
      interval: 2s
      retries: 30
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  data:
  models:
  postgres:
