# Warren behind Caddy, which gets a certificate for it. The teachers' pages need HTTPS: see docs/teacher-pages.md.
#   WARREN_PUBLIC_HOST=games.example.org docker compose -f deploy/compose.https.yaml up -d --build
services:
  warren:
    extends:
      file: compose.yaml
      service: warren
    environment:
      WARREN_PUBLIC_HOST: https://${WARREN_PUBLIC_HOST:-localhost}
    ports:
      - "80:80"
      - "443:443"

  caddy:
    image: caddy:2
    restart: unless-stopped
    # It shares Warren's network, so it connects from loopback, where Warren believes a proxy.
    network_mode: service:warren
    command: [caddy, reverse-proxy, --from, "${WARREN_PUBLIC_HOST:-localhost}", --to, "127.0.0.1:2280"]
    volumes:
      - certificates:/data

volumes:
  data:
  levels:
  certificates:
