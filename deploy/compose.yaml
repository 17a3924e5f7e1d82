# Petteia behind Caddy, which gets the certificate. See docs/hosting.md.
name: petteia
services:
  petteia:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    environment:
      PETTEIA_URL: https://${PETTEIA_DOMAIN:?set it in deploy/.env, as games.example.org}
      PETTEIA_SMTP: ${PETTEIA_SMTP:-}
      PETTEIA_MAIL_FROM: ${PETTEIA_MAIL_FROM:-}
      FORWARDED_ALLOW_IPS: "*" # no port is published, so only Caddy can connect
    volumes:
      - games:/data
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    environment:
      PETTEIA_DOMAIN: ${PETTEIA_DOMAIN}
      PETTEIA_UPSTREAM: petteia:8750
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
volumes:
  games:
  certificates:
