# Downloads that resume, and the room and the lock that they need.

hub=${HF_ENDPOINT:-https://huggingface.co}

need_curl() { have curl || die no_curl; }

# reachable URL tells quickly whether a source would serve the file.
reachable() { curl -fsIL --connect-timeout 5 --max-time 30 -o /dev/null "$1"; }

# download URL FILE continues an interrupted download. FILE exists only once it is whole.
download() {
	local progress=(-sS)
	[[ ! -f $2 ]] || return 0
	[[ ! -t 2 ]] || progress=(--progress-bar)
	say downloading "$1"
	curl -fL "${progress[@]}" --create-dirs --continue-at - --retry 2 --connect-timeout 10 \
		--speed-limit 1 --speed-time 300 -o "$2.part" "$1" && mv "$2.part" "$2"
}

# need_room GB FOLDER stops unless FOLDER can grow to that size.
need_room() {
	local free used
	mkdir -p "$2"
	free=$(df -Pk "$2" | awk 'NR == 2 { print $4 }')
	used=$(du -sk "$2" | cut -f1)
	((free + used >= $1 * 1000000)) || die no_room "$1" "$2"
}

# need_room_for URL FOLDER stops unless there is room for a model's file and for Ollama's copy of it.
need_room_for() {
	local gigabytes
	gigabytes=$(curl -fsIL --max-time 30 "$1" | awk 'tolower($1) == "content-length:" { size = $2 } END { print int(2 * size / 1e9 + 0.9) }') || true
	need_room "${gigabytes:-0}" "$2"
}

# lock waits until no other script uses the cache's work files. A dead script's lock is taken over.
lock() {
	local holder told=false
	mkdir -p "$cache"
	[[ -w $cache ]] || die not_writable "$cache"
	until ln -s $$ "$cache/setup.lock" 2>/dev/null; do
		if holder=$(readlink "$cache/setup.lock") && kill -0 "$holder" 2>/dev/null && ((holder != $$)); then
			$told || say waiting "$holder" "$cache/setup.lock"
			told=true
			sleep 1
		else
			rm -f "$cache/setup.lock"
		fi
	done
}

unlock() { rm -f "$cache/setup.lock"; }

# unpack FOLDER COMPRESSOR ARCHIVE uses up a tar archive. FOLDER exists only once it is whole.
unpack() {
	local status=0
	rm -rf "$1" "$1.part"
	mkdir -p "$1.part" && "$2" -dc "$3" | tar -xf - -C "$1.part" && mv "$1.part" "$1" || status=1
	rm -rf "$3" "$1.part"
	return $status
}
