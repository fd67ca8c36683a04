# The test pair, test-chat and test-embed: small models, converted from their makers' weights.

# make_test_model ROLE gives the server test-ROLE. An interrupted run goes on from its last whole file.
make_test_model() {
	local work=$cache/work/test-$1
	if [[ ! -f $work/model.gguf ]]; then "convert_test_$1" "$work"; fi
	case $1 in
	chat) create_model test-chat "$work/model.gguf" "$work/template" ;;
	embed) create_model test-embed "$work/model.gguf" ;;
	esac
	rm -rf "$work"
}

convert_test_chat() {
	local work=$1
	need_room 9 "$work"
	[[ -f $work/f16.gguf ]] || convert_weights chat HuggingFaceTB/SmolLM2-1.7B-Instruct "$work" f16.gguf
	# In an environment of its own: beside llama.cpp's libggml, Ollama crashes when it loads a model.
	conda_install "$work/llama" "$(conda_cpu_build llama.cpp)" || die interrupted
	say quantizing
	# Q4_0 is the quickest format on a processor, and Ollama cannot write it.
	"$work/llama/bin/llama-quantize" "$work/f16.gguf" "$work/model.part" Q4_0 >"$work/log" 2>&1 || die no_quantize "$work/log"
	mv "$work/model.part" "$work/model.gguf"
	rm "$work/f16.gguf"
}

convert_test_embed() {
	need_room 2 "$1"
	convert_weights embed sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 "$1" model.gguf
}

# convert_weights ROLE REPOSITORY WORK NAME writes a model from Hugging Face as the GGUF file WORK/NAME.
convert_weights() {
	local file work=$3
	for file in config.json README.md tokenizer.json model.safetensors; do
		download "$hub/$2/resolve/main/$file" "$work/source/$file" || die no_test_model "$2"
	done
	need_converter || die interrupted
	say converting "$2"
	"$cache/work/python/bin/python" "$root/scripts/models/convert.py" "$1" "$work/source" "$work/$4.part" || die interrupted
	mv "$work/$4.part" "$work/$4"
	rm -rf "$work/source"
}

# need_converter brings its own Python: a system's may be missing, too old, or without pip.
need_converter() {
	conda_install "$cache/work/python" python=3.12 pip &&
		PIP_ROOT_USER_ACTION=ignore "$cache/work/python/bin/python" -m pip install --quiet --no-cache-dir --no-warn-script-location \
			-r "$root/scripts/models/requirements.txt"
}

# remove_converter is called once no more models are to be made.
remove_converter() { rm -rf "$cache/work/python"; }
