baseline_eval:
  flag: "play the cases with Nod and with a plain loop that has the same model and tools"
  nod: "Nod"
  plain: "plain loop"
  columns: "right\tend state\tunapproved\tmessages\tmodel calls\tprompt tokens\tfirst\tfirst with model\tp50\tp95"
routing_eval:
  flag: "score the choice of tool on the requests in this folder's cases.jsonl"
  columns: "requests\tright\tasked\twrong"
  tuning: "tuning"
  apart: "apart"
toolcalls_eval:
  flag: "score calls of foreign tools on this folder's cases.jsonl, beside a plain loop"
  columns: "cases\tNod\tplain loop"
data_eval:
  unreadable: "Cannot read the cases in {{.Path}}: {{.Cause}}"
  empty: "There are no cases in {{.Path}}."
