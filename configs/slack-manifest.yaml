# Paste this at https://api.slack.com/apps → Create New App → From a manifest.
# docs/slack.md has the steps, and says what each scope is for.
display_information:
  name: Nod
  description: A private assistant that runs on your own machine
features:
  app_home:
    home_tab_enabled: false
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: Nod
    always_online: true
  slash_commands:
    - command: /nod
      description: Ask Nod
      usage_hint: "remind in 10 minutes to stretch"
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history
      - groups:read
      - im:history
      - im:write
      - mpim:history
      - reactions:write
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_mention
      - app_uninstalled
      - message.im
      - tokens_revoked
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
