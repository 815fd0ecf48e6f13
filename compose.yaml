services:
  spellwright:
    build: .
    env_file: .env
    restart: unless-stopped
    stop_grace_period: 30s
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:
