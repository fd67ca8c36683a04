# The Ollama program and its server. url is the server in use, and ollama_program the program, once found.

url=
ollama_program=

# ask_ollama PATH [BODY] prints the server's answer, and fails on an error status.
ask_ollama() {
	curl -fs --noproxy 'localhost,127.0.0.1,::1' --connect-timeout 3 --max-time 20 ${2:+--data "$2"} "${url%/}$1"
}

ollama_answers() { [[ $(ask_ollama /api/version) == *'"version"'* ]]; }

show_model() { ask_ollama /api/show "{\"model\": \"$1\"}"; }

has_model() { show_model "$1" >/dev/null; }

# run_ollama ARGUMENT... runs the program as a client of the server, which may be on another machine.
run_ollama() {
	need_ollama
	OLLAMA_HOST=$url "$ollama_program" "$@"
}

find_ollama() {
	local name
	for name in ollama /Applications/Ollama.app/Contents/Resources/ollama "$cache/programs/ollama/bin/ollama"; do
		if ollama_program=$(command -v "$name"); then return 0; fi
	done
	[[ -f $cache/programs/ollama-cpu/.packages ]] && ollama_program=$cache/programs/ollama-cpu/bin/ollama
}

need_ollama() {
	if find_ollama; then return 0; fi
	brew_install ollama || install_ollama_release ||
		conda_install "$cache/programs/ollama-cpu" "$(conda_cpu_build ollama)" || die no_ollama
	find_ollama || die no_ollama
}

# install_ollama_release takes Ollama's own build for Linux, which can use a graphics card.
install_ollama_release() {
	local release archive=$cache/work/ollama.tar.zst
	case $(uname -sm) in
	"Linux x86_64") release=https://ollama.com/download/ollama-linux-amd64.tar.zst ;;
	"Linux aarch64") release=https://ollama.com/download/ollama-linux-arm64.tar.zst ;;
	*) return 1 ;;
	esac
	have zstd || return 1
	if ! reachable "$release"; then
		say out_of_reach ollama.com
		return 1
	fi
	agree ask_ollama || return 1
	download "$release" "$archive" || die interrupted
	unpack "$cache/programs/ollama" zstd "$archive"
}

# start_ollama NAME starts a server at url and sets ollama_pid. Its log and pid file are named NAME.
start_ollama() {
	local log=$cache/$1.log tries
	need_ollama
	say starting "$url" "$log"
	# A process group of its own, so that Ctrl-C in the chat does not reach it.
	set -m
	(
		export OLLAMA_HOST=$url OLLAMA_NO_CLOUD=${OLLAMA_NO_CLOUD:-1}
		# Ollama keeps its key and models under HOME. One that the person installed keeps its usual folder.
		[[ $ollama_program != "$cache"/* ]] || export HOME=$cache/ollama OLLAMA_MODELS=${OLLAMA_MODELS:-$cache/ollama/models}
		[[ $ollama_program != "$cache"/programs/ollama-cpu/* ]] || export OLLAMA_FLASH_ATTENTION=${OLLAMA_FLASH_ATTENTION:-0}
		mkdir -p "$HOME"
		exec nohup "$ollama_program" serve
	) </dev/null >"$log" 2>&1 &
	ollama_pid=$!
	set +m
	echo "$ollama_pid" >"$cache/$1.pid"
	for ((tries = 0; tries < 300; tries++)); do
		if ollama_answers; then return 0; fi
		kill -0 "$ollama_pid" 2>/dev/null || break
		sleep 0.2
	done
	tail -n 5 "$log" >&2
	die no_start "$log"
}

# need_server starts Ollama unless it answers at url. Only a plain address on this machine can be started.
need_server() {
	local loopback='^http://(localhost|127\.[0-9.]+|0\.0\.0\.0|\[::1?\])(:[0-9]+)?/?$'
	if ollama_answers; then return 0; fi
	[[ $url =~ $loopback ]] || die no_server "${url##*@}"
	start_ollama ollama
	say stays "$ollama_pid"
}
