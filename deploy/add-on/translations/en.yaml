configuration:
  anthropic_api_key:
    name: Anthropic API key
    description: With a key, Claude plans. Without one, the built-in brain does.
  model:
    name: Model
    description: Another Claude model than the usual one.
  discord_token:
    name: Discord bot token
    description: Allow people under discord in homie.yaml.
  public_url:
    name: Address for speakers and screens
    description: If empty, this machine's address, with port 4446.
  listen_on_network:
    name: Let other machines in
    description: Serves MCP and the HTTP API to your network. Their tokens cross it unencrypted.
  port:
    name: Port
    description: For MCP and the HTTP API. If empty, 4445.
  owner_token:
    name: Owner's token
    description: A long secret of your choice, for MCP and the HTTP API. The dashboard needs none.
  search:
    name: Tool search
    description: Semantic search downloads a 24 MB model once. Search by words needs none.
  log_level:
    name: Log level
