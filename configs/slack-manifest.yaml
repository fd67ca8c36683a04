# Paste this at https://api.slack.com/apps → Create New App → From a manifest.
# docs/slack.md has the steps, and says what each scope is for.
display_information:
  name: Nod
  description: A private assistant that runs on your own machine
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  assistant_view:
    assistant_description: Reminders, mail, calendar, files and questions, in English or Chinese
  bot_user:
    display_name: Nod
    always_online: true
  shortcuts:
    - name: Ask Nod
      type: message
      callback_id: ask_nod
      description: Ask Nod about this message
  slash_commands:
    - command: /nod
      description: Ask Nod
      usage_hint: "remind in 10 minutes to stretch"
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - assistant:write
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
      - reactions:read
      - reactions:write
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - app_uninstalled
      - assistant_thread_context_changed
      - assistant_thread_started
      - message.channels
      - message.groups
      - message.im
      - message.mpim
      - reaction_added
      - reaction_removed
      - tokens_revoked
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
