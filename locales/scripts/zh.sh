# What scripts/run and scripts/test say, in Chinese. The names and the order of the values are those of en.sh.
# shellcheck disable=SC2034 # The texts are looked up by name.

text_run_usage='用法：scripts/run [--yes] [--chat-model 文件.gguf] [--embed-model 文件.gguf] [nod 的参数…]
编译 Nod，按需安装并启动 Ollama、获取模型，然后运行 Nod。
  --yes               下载大文件前不再询问
  --chat-model 文件   今后用这个 GGUF 文件作为对话模型
  --embed-model 文件  今后用这个 GGUF 文件作为向量模型
查看 Nod 自己的命令：scripts/run help'
text_test_usage='用法：scripts/test [--yes] [--quick]
安装测试所需的依赖，然后运行测试。
  --yes    下载大文件前不再询问
  --quick  跳过需要真实模型的测试'

text_question='要下载吗？[y/N]'
text_yes='[Yy]|[Yy][Ee][Ss]|是|是的|好|好的|要'
text_no_terminal='当前没有终端，无法询问。如同意下载，请把 --yes 作为第一个参数重新运行。'
text_stopped='已停止：Nod 还没有可用的模型。也可以用 --chat-model 和 --embed-model 指定自己的文件。'
text_ask_ollama='还没有安装 Ollama。官方版本支持显卡，约 2 GB；如果不下载，将改用只靠 CPU 的小体积版本。'
text_ask_model='Ollama 里没有模型 %s，它可能有好几 GB。'
text_ask_default_models='缺少默认模型。两个模型合计约 3.2 GB。'
text_ask_test_chat='test-chat 需要下载约 4 GB。转换期间占用 9 GB 磁盘，完成后占 1 GB。'
text_ask_test_embed='test-embed 需要下载约 0.6 GB，完成后占 0.25 GB。'
text_ask_test_pair='真实模型的测试需要下载约 4.5 GB。转换期间占用 9 GB 磁盘，完成后占 1.3 GB。'

text_building='正在编译 Nod，第一次需要几分钟…'
text_installing='正在安装 %s（来自 %s）…'
text_downloading='正在下载 %s'
text_converting='正在转换 %s…'
text_quantizing='正在把对话模型量化为 4 位…'
text_importing='正在把 %s 导入 Ollama…'
text_starting='正在启动 Ollama，地址 %s（日志：%s）…'
text_stays='Nod 退出后 Ollama 会继续运行。要停止它：kill %s'
text_waiting='正在等待另一个安装过程（进程 %s）。如果并没有，请删除 %s。'
text_recorded='已把 %s 保存到 %s。如果在别处也设置过这个模型，请删掉那项设置。'
text_with_model='正在用 %s 上的真实模型运行测试…'
text_without_servers='无法安装 Dovecot 和 Radicale，需要它们的测试将被跳过。'
text_no_servers='无法安装 Dovecot 和 Radicale。请用包管理器安装后重新运行。'
text_without_model='已跳过需要真实模型的测试。要一并运行：scripts/test --yes'

text_out_of_reach='无法访问 %s，改试下一个来源。'
text_pull_failed='Ollama 没能下载 %s，改试 Hugging Face。'
text_not_on_hub='没能从 Hugging Face 获取 %s。'
text_weaker_chat='注意：获取不到 %s，Nod 将改用弱得多的 test-chat（SmolLM2 1.7B）。
它能处理简短的单个请求，但不擅长多步请求和写作，中文尤其吃力。
以后如何换回默认模型，见 docs/install.md。'
text_weaker_embed='注意：获取不到 %s，Nod 将改用更小的 test-embed（多语言 MiniLM）。
Nod 在判断该用哪个工具、哪条记忆相关时，可能没那么准。
以后如何换回默认模型，见 docs/install.md。'
text_no_tools='注意：Ollama 不知道 %s 的工具调用格式。Nod 仍可使用，但不能让模型自由组合工具。'

text_needs_file='%s 后面需要一个 GGUF 文件的路径。'
text_no_file='无法读取文件 %s。'
text_not_gguf='%s 不是 GGUF 文件。'
text_not_chat='%s 不是对话模型。如果它是向量模型，请用 --embed-model 指定。'
text_not_embed='%s 不是向量模型。如果它是对话模型，请用 --chat-model 指定。'
text_no_import='Ollama 无法导入 %s。文件可能不完整，或者需要更新的 Ollama。'
text_no_quantize='对话模型量化失败，详见 %s。'
text_no_model='获取不到模型 %s。请检查设置里的名称，或用 --chat-model、--embed-model 指定文件。'
text_no_test_model='没能下载 %s。可以重新运行以续传，把 HF_ENDPOINT 设为 Hugging Face 的镜像，或在 scripts/run 后用 --chat-model 和 --embed-model 指定自己的文件。'
text_interrupted='这一步没有完成。重新运行同一条命令，即可从这里继续。'
text_no_room='需要 %s GB 可用空间（%s）。请清理磁盘，或把 NOD_CACHE_DIR 设到别的磁盘。'
text_not_writable='无法写入 %s。'
text_no_curl='需要 curl。请先用包管理器安装，再重新运行。'
text_no_bzip2='需要 bzip2。请先用包管理器安装，再重新运行。'
text_no_conda='没能获取 micromamba。请先安装 micromamba、mamba 或 conda，再重新运行。'
text_unknown_platform='无法在 %s 上自动安装。请自行安装 Go 和 Ollama，再重新运行。'
text_no_go='没能安装 Go。请从 https://go.dev/dl 安装 %s 或更新的版本，再重新运行。'
text_no_compiler='竞态检测需要 C 编译器。请先安装 gcc，再重新运行。'
text_no_ollama='没能安装 Ollama。请从 https://ollama.com/download 安装，再重新运行。'
text_no_start='Ollama 没能启动，详见 %s。'
text_no_server='%s 上的 Ollama 没有响应，也无法从这里启动。请在那边启动它，或修改 NOD_MODEL_URL。没有模型时，bin/nod 仍可执行命令。'
