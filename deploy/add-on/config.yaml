name: Homie
slug: homie
version: 0.1.0
description: Say "Good Morning" and your room answers
stage: experimental
arch: [aarch64, amd64]
startup: application
timeout: 20
homeassistant_api: true
# To read the ingress port and this machine's address.
hassio_api: true
# Speakers and screens fetch from Homie, and Home Assistant reaches it on loopback.
host_network: true
ingress: true
# On the host's network, the Supervisor picks a free port.
ingress_port: 0
ingress_stream: true
panel_icon: mdi:weather-sunset-up
panel_title: Homie
panel_admin: true
map:
  - type: app_config
    read_only: false
backup: cold
backup_exclude: [cache]
options:
  search: semantic
  log_level: info
  listen_on_network: false
schema:
  anthropic_api_key: password?
  model: str?
  discord_token: password?
  public_url: url?
  listen_on_network: bool
  port: port?
  owner_token: password?
  search: list(semantic|words)
  log_level: list(debug|info|warn|error)
