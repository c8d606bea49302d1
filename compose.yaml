# The whole deployment. docs/deployment.md has the steps of the first start.
name: newsloom

x-newsloom: &newsloom
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["home:/data"]
  networks: [outside, inside]
  env_file:
    - { path: newsloom.env, required: false }
  environment:
    NEWSLOOM_STORE: mongodb://newsloom:${MONGO_PASSWORD:?set it in .env}@mongo/newsloom?authSource=admin
    NEWSLOOM_BROKER: amqp://newsloom:${RABBIT_PASSWORD:?set it in .env}@rabbit/
    NEWSLOOM_SENTIMENT__SERVICE: http://sentiment:8100
    NEWSLOOM_SENTIMENT__TOKEN: ${SENTIMENT_TOKEN:?set it in .env}
    NEWSLOOM_OPERATIONS__LOG_FORMAT: json
  depends_on:
    mongo: { condition: service_healthy }
    rabbit: { condition: service_healthy }

services:
  desk:
    <<: *newsloom
    command: [serve, --host, 0.0.0.0]
    ports: ["${DESK_ADDRESS:-127.0.0.1:8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health')"]
      start_period: 60s

  worker:
    <<: *newsloom
    command: [worker, --metrics-port, "9100", --metrics-host, 0.0.0.0]
    deploy:
      replicas: 2

  sentiment:
    <<: *newsloom
    command: [sentiment, serve, --host, 0.0.0.0]
    environment:
      NEWSLOOM_SENTIMENT__TOKEN: ${SENTIMENT_TOKEN:?set it in .env}
    depends_on: {}

  mongo:
    image: mongo:8
    restart: unless-stopped
    networks: [inside]
    volumes: ["mongo:/data/db"]
    environment:
      MONGO_INITDB_ROOT_USERNAME: newsloom
      MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD:?set it in .env}
    healthcheck:
      # By its name, since the server that creates the user listens on loopback alone.
      test: [CMD, mongosh, --quiet, --host, mongo, --eval, "db.adminCommand('ping')"]
      interval: 10s
      start_period: 60s

  rabbit:
    image: rabbitmq:4
    restart: unless-stopped
    # It keeps its data under the host's name.
    hostname: rabbit
    networks: [inside]
    volumes: ["rabbit:/var/lib/rabbitmq"]
    environment:
      RABBITMQ_DEFAULT_USER: newsloom
      RABBITMQ_DEFAULT_PASS: ${RABBIT_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/5672"]
      interval: 10s
      start_period: 60s

networks:
  outside:
  inside:
    internal: true

volumes:
  home:
  mongo:
  rabbit:
