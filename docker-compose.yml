# One machine's worth of the pipeline. Every port is on loopback, and the passwords are for that case only.
name: keytruss

x-environment: &environment
  KEYTRUSS_KAFKA_BROKERS: kafka:19092
  KEYTRUSS_DATABASE_URL: postgres://keytruss:${POSTGRES_PASSWORD:-keytruss}@postgres:5432/keytruss
  KEYTRUSS_REDIS_URL: redis://redis:6379
  KEYTRUSS_METRICS_HOST: 0.0.0.0
  KEYTRUSS_METRICS_PORT: "9464"

x-service: &service
  build: { context: ., dockerfile: infra/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 30s
  environment: *environment
  depends_on:
    kafka: { condition: service_healthy }
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 10s
    start_period: 30s

services:
  ingest: { <<: *service, command: [run, ingest] }
  graph-worker: { <<: *service, command: [run, graph-worker] }
  graphlet-miner: { <<: *service, command: [run, graphlet-miner] }
  scorer: { <<: *service, command: [run, scorer] }
  indexer:
    <<: *service
    profiles: [search]
    command: [run, indexer]
    environment:
      <<: *environment
      KEYTRUSS_SEARCH_URL: opensearch+http://opensearch:9200/keytruss

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=512MB, -c, max_wal_size=4GB]
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: keytruss
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-keytruss}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, keytruss]
      interval: 5s

  # Nothing in Redis needs to survive, so it saves nothing and has no volume.
  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory-policy, noeviction]
    ports: ["127.0.0.1:6379:6379"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  opensearch:
    image: opensearchproject/opensearch:3.5.0
    profiles: [search]
    restart: unless-stopped
    ports: ["127.0.0.1:9200:9200"]
    volumes: ["opensearch:/usr/share/opensearch/data"]
    environment:
      discovery.type: single-node
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      DISABLE_SECURITY_PLUGIN: "true"
    healthcheck:
      test: [CMD, curl, -fs, "http://127.0.0.1:9200/_cluster/health"]
      interval: 10s
      start_period: 60s

volumes:
  kafka:
  postgres:
  opensearch:
