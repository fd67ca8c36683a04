# What scripts/run and scripts/test say. Each text is a printf format; zh.sh has the same names.
# shellcheck disable=SC2034 # The texts are looked up by name.

text_run_usage='Usage: scripts/run [--yes] [--chat-model FILE.gguf] [--embed-model FILE.gguf] [nod arguments...]
Builds Nod, gets and starts Ollama and the models where they are missing, and runs Nod.
  --yes               accept large downloads without asking
  --chat-model FILE   use this GGUF file as the chat model, from now on
  --embed-model FILE  use this GGUF file as the embedding model, from now on
Nod lists its own commands with: scripts/run help'
text_test_usage='Usage: scripts/test [--yes] [--quick]
Installs what the tests need, and runs them.
  --yes    accept large downloads without asking
  --quick  skip the tests on the real model'

text_question='Download? [y/N]'
text_yes='[Yy]|[Yy][Ee][Ss]'
text_no_terminal='There is no terminal to ask on. To accept, run again with --yes as the first argument.'
text_stopped='Stopped: Nod has no model yet. You can also name your own files with --chat-model and --embed-model.'
text_ask_ollama='Ollama is missing. Its own build can use a graphics card and is about 2 GB; if you decline, a small build for the processor is used.'
text_ask_model='Ollama does not have the model %s. It may be several GB.'
text_ask_default_models='A default model is missing. The two are about 3.2 GB together.'
text_ask_test_chat='test-chat is a download of about 4 GB. It needs 9 GB of disk while it is converted, and 1 GB afterwards.'
text_ask_test_embed='test-embed is a download of about 0.6 GB, and takes 0.25 GB afterwards.'
text_ask_test_pair='The tests on the real model need a download of about 4.5 GB, with 9 GB of disk while it is converted and 1.3 GB afterwards.'

text_building='Building Nod. The first time takes a few minutes...'
text_installing='Installing %s from %s...'
text_downloading='Downloading %s'
text_converting='Converting %s...'
text_quantizing='Shrinking the chat model to 4 bits...'
text_importing='Adding %s to Ollama...'
text_starting='Starting Ollama at %s (log: %s)...'
text_stays='Ollama keeps running after Nod ends. To stop it: kill %s'
text_waiting='Waiting for another set-up (process %s). If there is none, delete %s.'
text_recorded='Saved %s in %s. If you have set this model elsewhere, remove that setting.'
text_with_model='Running the tests on the real model at %s...'
text_without_servers='Could not install Dovecot and Radicale, so the tests that need them will be skipped.'
text_no_servers='Could not install Dovecot and Radicale. Install them with your package manager, and run again.'
text_without_model='The tests on the real model were skipped. To run them too: scripts/test --yes'

text_out_of_reach='%s is out of reach; trying the next source.'
text_pull_failed='Ollama could not download %s; trying Hugging Face.'
text_not_on_hub='Hugging Face did not serve %s.'
text_weaker_chat='Warning: %s is not to be had, so Nod will use test-chat (SmolLM2 1.7B), which is much weaker.
It handles short, single requests, but is poor at requests of several steps and at writing, above all in Chinese.
docs/install.md says how to move to the default later.'
text_weaker_embed='Warning: %s is not to be had, so Nod will use test-embed (multilingual MiniLM), which is smaller.
Expect Nod to be less sure which tool you mean and which memory matters.
docs/install.md says how to move to the default later.'
text_no_tools='Warning: Ollama knows no tool format for %s. Nod will work, but cannot let the model combine tools freely.'

text_needs_file='%s needs the path of a GGUF file.'
text_no_file='Cannot read the file %s.'
text_not_gguf='%s is not a GGUF file.'
text_not_chat='%s is not a chat model. If it is an embedding model, name it with --embed-model.'
text_not_embed='%s is not an embedding model. If it is a chat model, name it with --chat-model.'
text_no_import='Ollama could not import %s. The file may be incomplete, or too new for this Ollama.'
text_no_quantize='The chat model could not be shrunk: see %s.'
text_no_model='Could not get the model %s. Check its name in your settings, or name a file with --chat-model or --embed-model.'
text_no_test_model='Could not download %s. Run again to resume, set HF_ENDPOINT to a mirror of Hugging Face, or give scripts/run your own files with --chat-model and --embed-model.'
text_interrupted='This step did not finish. Run the same command again: it goes on from here.'
text_no_room='This needs %s GB of free disk for %s. Free some, or set NOD_CACHE_DIR to another disk.'
text_not_writable='Cannot write to %s.'
text_no_curl='This needs curl. Install it with your package manager, and run again.'
text_no_bzip2='This needs bzip2. Install it with your package manager, and run again.'
text_no_conda='Could not get micromamba. Install micromamba, mamba or conda, and run again.'
text_unknown_platform='Nothing can be installed automatically on %s. Install Go and Ollama yourself, and run again.'
text_no_go='Could not install Go. Install %s or newer from https://go.dev/dl, and run again.'
text_no_compiler='The race detector needs a C compiler. Install gcc, and run again.'
text_no_ollama='Could not install Ollama. Install it from https://ollama.com/download, and run again.'
text_no_start='Ollama did not start: see %s.'
text_no_server='Ollama does not answer at %s, and cannot be started from here. Start it there, or change NOD_MODEL_URL. Without a model, bin/nod still runs commands.'
