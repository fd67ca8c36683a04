# Talking to the person. Standard input and output belong to the chat, so neither is used here.

case ${NOD_LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}} in
[Zz][Hh]*) source "$root/locales/scripts/zh.sh" ;;
*) source "$root/locales/scripts/en.sh" ;;
esac

# say KEY [VALUE...] prints the text text_KEY, with the values in place of its %s.
say() {
	local name=text_$1
	shift
	# shellcheck disable=SC2059 # The format is ours, and the values stay text.
	printf -- "${!name}\n" "$@" >&2
}

# die KEY [VALUE...] says why, and stops.
die() {
	say "$@"
	exit 1
}

# misuse KEY [VALUE...] stops with the status for wrong usage.
misuse() {
	say "$@"
	exit 2
}

# agree KEY [VALUE...] announces a large download, and succeeds if the person accepts it.
agree() {
	say "$@"
	if $yes; then return 0; fi
	if ! (: </dev/tty) 2>/dev/null; then
		say no_terminal
		return 1
	fi
	local answer
	printf '%s ' "$text_question" >/dev/tty
	read -r answer </dev/tty || return 1
	[[ $answer =~ ^($text_yes)$ ]]
}

# have PROGRAM succeeds if the program is on PATH.
have() { command -v "$1" >/dev/null; }
