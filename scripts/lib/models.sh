# Getting the chat and embedding models. ROLE is "chat" or "embed", and data is Nod's data folder.

data=
pull_failed=false
download_agreed=false

# need_model ROLE NAME makes sure of the model NAME, or of a weaker one where NAME is Nod's default.
need_model() {
	local role=$1 name=$2 file
	if has_model "$name"; then return 0; fi
	if [[ $name == "test-$role" ]]; then
		agree "ask_test_$role" || die stopped
		make_test_model "$role"
		return 0
	fi
	if ! file=$(hub_file "$name"); then
		agree ask_model "$name" || die stopped
		run_ollama pull "$name" || die no_model "$name"
		return 0
	fi
	$download_agreed || agree ask_default_models || die stopped
	download_agreed=true
	pull_model "$name" || fetch_model "$role" "$name" "$hub/$file" || fall_back "$role" "$name"
}

# hub_file NAME prints where Hugging Face has one of Nod's default models, and fails for any other.
hub_file() {
	case $1 in
	qwen3:4b-instruct) echo unsloth/Qwen3-4B-Instruct-2507-GGUF/resolve/main/Qwen3-4B-Instruct-2507-Q4_K_M.gguf ;;
	qwen3-embedding:0.6b) echo Qwen/Qwen3-Embedding-0.6B-GGUF/resolve/main/Qwen3-Embedding-0.6B-Q8_0.gguf ;;
	*) return 1 ;;
	esac
}

# pull_model NAME tries Ollama's library, unless it has failed once already.
pull_model() {
	if $pull_failed; then return 1; fi
	if run_ollama pull "$1"; then return 0; fi
	pull_failed=true
	say pull_failed "$1"
	return 1
}

# fetch_model ROLE NAME URL fails if URL is out of reach. A download that breaks off stops the script
# instead: it can be resumed, and is no reason to settle for a weaker model.
fetch_model() {
	local work=$cache/work/default-$1
	if [[ ! -f $work/model.gguf ]]; then
		if ! reachable "$3"; then
			[[ ! -f $work/model.gguf.part ]] || die interrupted
			say not_on_hub "$2"
			return 1
		fi
		need_room_for "$3" "$work"
		download "$3" "$work/model.gguf" || die interrupted
	fi
	import_model "$1" "$2" "$work/model.gguf"
	rm -rf "$work"
}

fall_back() {
	say "weaker_$1" "$2"
	if ! has_model "test-$1"; then
		agree "ask_test_$1" || die stopped
		make_test_model "$1"
	fi
	record_model "$1" "test-$1"
}

# use_model_file ROLE FILE imports the person's own file, under a name made from the file's. The checksum
# keeps two files of one name apart, since Nod remembers vectors and abilities by a model's name.
use_model_file() {
	local name
	name=nod-$1:$(basename "$2" .gguf | LC_ALL=C tr -c 'A-Za-z0-9_\n' _ | cut -c1-60)-$(cksum <"$2" | cut -d' ' -f1)
	import_model "$1" "$name" "$2"
	record_model "$1" "$name"
}

# import_model ROLE NAME FILE gives Ollama a GGUF file, and checks that it can do the role.
import_model() {
	local shown qwen='"general.architecture": ?"qwen(2|3|3moe)"'
	create_model "$2" "$3"
	shown=$(show_model "$2") || die no_import "$3"
	if [[ $1 == embed ]]; then
		can embedding "$shown" || reject_model "$2" not_embed "$3"
	elif ! can completion "$shown"; then
		reject_model "$2" not_chat "$3"
	elif ! can tools "$shown"; then
		# Older Ollama cannot read the template in a GGUF file, and so offers the model no tools.
		if [[ $shown =~ $qwen ]]; then
			create_model "$2" "$3" "$root/scripts/models/qwen.tmpl"
		else
			say no_tools "$3"
		fi
	fi
}

# can CAPABILITY SHOWN looks for a capability in what show_model printed.
can() {
	local listed='"capabilities": ?\[[^]]*"'$1'"'
	[[ $2 =~ $listed ]]
}

reject_model() {
	run_ollama rm "$1" >/dev/null 2>&1 || true
	shift
	die "$@"
}

# create_model NAME FILE [TEMPLATE] imports a GGUF file. TEMPLATE is a file with a ChatML template.
create_model() {
	local file=$2 work=$cache/work/import
	[[ $file == /* ]] || file=$PWD/$file
	say importing "$1"
	rm -rf "$work"
	mkdir -p "$work"
	# A link, so that the file's name need not be written in a Modelfile's syntax.
	ln -s "$file" "$work/model.gguf"
	{
		echo "FROM ./model.gguf"
		[[ -z ${3:-} ]] || printf 'TEMPLATE """%s\n"""\nPARAMETER stop <|im_end|>\n' "$(cat "$3")"
	} >"$work/Modelfile"
	need_ollama
	if [[ -t 2 ]]; then
		run_ollama create "$1" -f "$work/Modelfile" || die no_import "$2"
	elif ! run_ollama create "$1" -f "$work/Modelfile" >"$work/log" 2>&1; then
		# Ollama draws its progress even into a log; its last line is the error.
		tail -n 1 "$work/log" >&2
		die no_import "$2"
	fi
	rm -rf "$work"
}

# record_model ROLE NAME makes NAME the model for this start and later ones. The rest of .env is kept.
record_model() {
	local key file=$data/.env
	key=NOD_MODEL_$(echo "$1" | tr '[:lower:]' '[:upper:]')
	(
		umask 077
		mkdir -p "$data" && touch "$file" && rm -f "$file.new" &&
			awk -v key="$key" -v name="$2" '
				$0 !~ "^[ \t]*(export[ \t]+)?" key "[ \t]*[=:]" { print }
				END { print key "=" name }' "$file" >"$file.new" &&
			mv "$file.new" "$file"
	) || die not_writable "$data"
	say recorded "$key=$2" "$file"
	export "$key=$2"
}
