scale:
  unreachable: "I can't use the Postgres at store.postgres_url: {{.Cause}}. Check that it runs, and the host, database, user and password. The user must be allowed to create tables."
  gone: "Postgres does not answer. What was under way may be unfinished: check once it is back."
  unmoved: "Postgres is empty, and {{.Path}} is not being used. To bring its data along, stop Nod and run `nod move postgres`."
  nodes: "Postgres; nodes at work: {{.Nodes}}"
  restored: "Postgres is unchanged. To put this data there, stop every node and run `nod move postgres --replace`."
  embedders_differ: "{{.Name}} is not the same on every host, so their vectors cannot be compared. Pull it again on each."
move:
  help: "Move the installation's data to Postgres, or back to the data folder, and verify it"
  flag: "delete what Postgres holds of an installation already"
  no_url: "Set store.postgres_url (NOD_STORE_POSTGRES_URL) first. Both directions need it."
  running: "Nod is running. Stop it, on every machine, and try again. Nothing was changed."
  not_empty: "That Postgres holds an installation already. Nothing was changed. Add --replace to delete what it holds, after `nod backup FILE` if you may want it."
  empty: "That Postgres holds no installation. Nothing was changed."
  failed: "Nothing was moved: {{.Cause}}"
  done:
    postgres: "Moved to Postgres and verified ({{.Contents}}). Start the nodes with store.postgres_url set. The old copy in {{.Path}} is no longer used."
    file: "Moved to {{.Path}} and verified ({{.Contents}}). Unset store.postgres_url, and start one Nod. The copy in Postgres is unchanged."
