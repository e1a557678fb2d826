# Two nodes, PostgreSQL and a TLS proxy. docs/hosting.md says how to start it.
name: lastcard

x-node: &node
  build: ..
  restart: unless-stopped
  environment:
    LASTCARD_DB: postgresql://lastcard@postgres/lastcard
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    LASTCARD_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
    # A node's name has an address of each kind.
    LASTCARD_HOST: "::"
    # The nodes publish no port, so only the services here can reach them.
    LASTCARD_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
  ulimits:
    nofile: 65536
  depends_on:
    postgres:
      condition: service_healthy

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:15
    # A failed statement and its details would put invitations and hands in the log.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    restart: unless-stopped
    environment:
      POSTGRES_USER: lastcard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host=127.0.0.1 --username=lastcard
      interval: 2s
      retries: 30

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      NODES: node1:8108 node2:8108
    ports:
      - "80:80"
      - "443:443"
    ulimits:
      nofile: 131072
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    # Without it, Docker relays IPv6 players from one address of its own, and they share that address's limits.
    enable_ipv6: true

volumes:
  games:
  certificates:
