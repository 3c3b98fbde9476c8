# Run docker/make-env.sh once, then: docker compose -f docker/compose.yaml up --build --detach
name: esperson

x-esperson: &esperson
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-set-up: &set-up
  <<: *esperson
  healthcheck:
    disable: true

x-superuser: &superuser
  ESPERSON_URL: http://elasticsearch:9200
  ESPERSON_REPLICAS: "0"
  ESPERSON_USERNAME: elastic
  ESPERSON_PASSWORD: &elastic-password ${ELASTIC_PASSWORD:?run docker/make-env.sh}

services:
  elasticsearch:
    image: elasticsearch:${STACK_VERSION:-8.19.4}
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      # Traffic stays on this machine: on the compose network, or on loopback.
      xpack.security.http.ssl.enabled: "false"
      # The defaults are shares of the disk, and turn indices read-only on a laptop with 25 GB free.
      cluster.routing.allocation.disk.watermark.low: 2gb
      cluster.routing.allocation.disk.watermark.high: 1gb
      cluster.routing.allocation.disk.watermark.flood_stage: 500mb
      ELASTIC_PASSWORD: *elastic-password
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    ports: ["127.0.0.1:9200:9200"]
    volumes: ["data:/usr/share/elasticsearch/data"]
    healthcheck:
      test: curl -fsS -u "elastic:$$ELASTIC_PASSWORD" "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s"
      interval: 10s
      timeout: 10s
      start_period: 3m

  users:
    <<: *set-up
    entrypoint: [python, /opt/esperson/create_users.py]
    environment:
      <<: *superuser
      KIBANA_PASSWORD: &kibana-password ${KIBANA_PASSWORD:?run docker/make-env.sh}
      SERVICE_PASSWORD: &service-password ${SERVICE_PASSWORD:?run docker/make-env.sh}
    depends_on:
      elasticsearch: { condition: service_healthy }

  kibana:
    image: kibana:${STACK_VERSION:-8.19.4}
    restart: unless-stopped
    environment:
      ELASTICSEARCH_HOSTS: http://elasticsearch:9200
      ELASTICSEARCH_USERNAME: kibana_system
      ELASTICSEARCH_PASSWORD: *kibana-password
      TELEMETRY_OPTIN: "false"
    ports: ["127.0.0.1:5601:5601"]
    healthcheck:
      test: curl -fsS http://127.0.0.1:5601/api/status | grep -q '"overall":{"level":"available"'
      interval: 10s
      timeout: 10s
      start_period: 5m
    depends_on:
      users: { condition: service_completed_successfully }

  dashboard:
    <<: *set-up
    command: [kibana, install, --kibana-url, "http://kibana:5601"]
    environment: *superuser
    depends_on:
      kibana: { condition: service_healthy }

  esperson:
    <<: *esperson
    restart: unless-stopped
    environment:
      ESPERSON_URL: http://elasticsearch:9200
      ESPERSON_REPLICAS: "0"
      ESPERSON_USERNAME: esperson
      ESPERSON_PASSWORD: *service-password
      ESPERSON_TOKEN: ${ESPERSON_TOKEN:?run docker/make-env.sh}
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      users: { condition: service_completed_successfully }

volumes:
  data:
