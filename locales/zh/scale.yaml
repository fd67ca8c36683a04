scale:
  unreachable: "无法使用 store.postgres_url 指定的 Postgres：{{.Cause}}。请确认它在运行，并检查主机、数据库、用户和密码。该用户需要有建表权限。"
  gone: "Postgres 没有响应。正在进行的操作可能没有完成，请在它恢复后检查。"
  unmoved: "Postgres 是空的，{{.Path}} 没有被使用。要带上其中的数据，请停止 Nod 并运行 `nod move postgres`。"
  nodes: "Postgres；工作中的节点：{{.Nodes}}"
  restored: "Postgres 没有改动。要把这些数据放进去，请停止所有节点并运行 `nod move postgres --replace`。"
  embedders_differ: "各主机上的 {{.Name}} 不是同一个版本，向量无法相互比较。请在每台主机上重新下载。"
move:
  help: "把数据迁到 Postgres 或迁回数据目录，并加以校验"
  flag: "删除 Postgres 里已有的 Nod 数据"
  no_url: "请先设置 store.postgres_url（NOD_STORE_POSTGRES_URL），两个方向都需要它。"
  running: "Nod 正在运行。请在每台机器上停止它后再试。没有做任何改动。"
  not_empty: "这个 Postgres 里已经有 Nod 的数据，没有做任何改动。加上 --replace 会删除这些数据；如果还想留着，请先运行 `nod backup FILE`。"
  empty: "这个 Postgres 里没有 Nod 的数据，没有做任何改动。"
  failed: "没有迁移任何内容：{{.Cause}}"
  done:
    postgres: "已迁到 Postgres 并通过校验（{{.Contents}}）。请在设置了 store.postgres_url 的情况下启动各节点。{{.Path}} 里的旧数据不再使用。"
    file: "已迁到 {{.Path}} 并通过校验（{{.Contents}}）。请去掉 store.postgres_url，再启动一个 Nod。Postgres 里的数据保持不变。"
