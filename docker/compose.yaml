# nginx before two replicas, on http://localhost:8080:
#   docker compose -f docker/compose.yaml up --build
name: knightd

x-replica: &replica
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    KNIGHTD_MEMORY_MB: "1024"
    KNIGHTD_CACHE_MB: "64"
    KNIGHTD_DRAIN_S: "25"
    KNIGHTD_TRUSTED_PROXY: 172.29.80.10
  mem_limit: 1792m # requests, the cache, 512 MiB for connections, and some to spare
  stop_grace_period: 30s # longer than the drain
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

# The addresses are fixed because nginx looks the replicas up only when it starts or reloads.
services:
  knightd-1:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.80.11

  knightd-2:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.80.12

  nginx:
    image: nginx:stable
    depends_on:
      knightd-1:
        condition: service_healthy
      knightd-2:
        condition: service_healthy
    ports:
      - "127.0.0.1:8080:80" # "80:80" to serve other machines
    volumes:
      - ../config/nginx.conf:/etc/nginx/nginx.conf:ro
    networks:
      default:
        ipv4_address: 172.29.80.10
    stop_grace_period: 35s
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24
