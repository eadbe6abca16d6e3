# Three servers, NATS and PostgreSQL, reached from this machine alone. SECRET is 16 letters or digits, or more.
#
#   SECRET=... docker compose -f deploy/compose.yaml up --build

name: tickwire

x-server: &server
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 45s
  depends_on:
    nats: { condition: service_healthy }
    postgres: { condition: service_healthy }

x-settings: &settings
  TICKWIRE_NATS: nats://tickwire:${SECRET:?set SECRET to 16 or more letters and digits}@nats:4222
  TICKWIRE_DATABASE: postgres://tickwire:${SECRET}@postgres/tickwire
  TICKWIRE_CLUSTER_HOST: 127.0.0.1
  TICKWIRE_ADMIN: ":9090"
  TICKWIRE_ADMIN_TOKEN: ${SECRET}
  TICKWIRE_DRAIN_TIMEOUT: 15s

services:
  # WebTransport needs each port to have the same number inside and out.
  a:
    <<: *server
    environment:
      <<: *settings
      TICKWIRE_ADDR: ":8081"
      TICKWIRE_PUBLIC_URL: http://127.0.0.1:8081
    ports: ["127.0.0.1:8081:8081", "127.0.0.1:8081:8081/udp", "127.0.0.1:9091:9090"]
    volumes: ["server-a:/data"]

  b:
    <<: *server
    environment:
      <<: *settings
      TICKWIRE_ADDR: ":8082"
      TICKWIRE_PUBLIC_URL: http://127.0.0.1:8082
    ports: ["127.0.0.1:8082:8082", "127.0.0.1:8082:8082/udp", "127.0.0.1:9092:9090"]
    volumes: ["server-b:/data"]

  c:
    <<: *server
    environment:
      <<: *settings
      TICKWIRE_ADDR: ":8083"
      TICKWIRE_PUBLIC_URL: http://127.0.0.1:8083
    ports: ["127.0.0.1:8083:8083", "127.0.0.1:8083:8083/udp", "127.0.0.1:9093:9090"]
    volumes: ["server-c:/data"]

  nats:
    image: nats:2-alpine
    command: ["--jetstream", "--store_dir=/data", "--user=tickwire", "--pass=${SECRET}", "--http_port=8222"]
    restart: unless-stopped
    volumes: ["nats:/data"]
    healthcheck:
      test: ["CMD", "wget", "-q", "--spider", "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30

  postgres:
    image: postgres:15-alpine
    environment: { POSTGRES_USER: tickwire, POSTGRES_PASSWORD: "${SECRET}" }
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=tickwire"]
      interval: 2s
      retries: 30

volumes: { server-a: {}, server-b: {}, server-c: {}, nats: {}, postgres: {} }
