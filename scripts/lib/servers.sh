# The mail, calendar and database servers and the browser that the tests start, from Debian's packages.

has_server() { PATH=$PATH:/usr/sbin:/usr/local/sbin have "$1"; }

# need_servers puts Dovecot and Radicale within the tests' reach, and fails if it cannot.
need_servers() {
	local prefix=$cache/programs/servers missing=()
	export PATH=$PATH:$prefix/wrappers
	has_server dovecot || missing+=(dovecot-imapd)
	has_server radicale || missing+=(radicale)
	[[ ${#missing[@]} != 0 ]] || return 0
	have apt-get || return 1
	say installing "${missing[*]}" apt
	apt_install "${missing[@]}" || apt_unpack "$prefix" "${missing[@]}"
}

# want_postgres installs Postgres where there are administrator's rights. Without it, its test skips.
want_postgres() {
	if have postgres || compgen -G '/usr/lib/postgresql/*/bin/postgres' >/dev/null || ! have apt-get; then return 0; fi
	say installing postgresql apt
	apt_install postgresql || true
}

# want_chromium does the same for the browser that the dashboard is tested in.
want_chromium() {
	if have chromium || have chromium-browser || have google-chrome || ! have apt-get; then return 0; fi
	say installing chromium apt
	apt_install chromium || true
}

as_root() {
	if [[ $EUID == 0 ]]; then "$@"; else sudo -n "$@"; fi
}

# apt_install PACKAGE... installs servers for the whole machine, and leaves them switched off.
apt_install() {
	local package
	as_root true 2>/dev/null && as_root apt-get update -qq || return 1
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null || return 1
	for package; do
		as_root service "${package%-imapd}" stop >/dev/null 2>&1 || true
		as_root update-rc.d "${package%-imapd}" disable >/dev/null 2>&1 || true
	done
}

# apt_unpack FOLDER PACKAGE... unpacks servers and what they lack into FOLDER, which needs no administrator's rights.
apt_unpack() {
	local prefix=$1 work=$cache/work/apt package
	shift
	local apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o Debug::NoLocking=true)
	mkdir -p "$work/lists/partial" "$work/archives/partial" "$prefix/wrappers" || return 1
	"${apt[@]}" update && "${apt[@]}" install --download-only --no-install-recommends "$@" || return 1
	for package in "$work"/archives/*.deb; do
		dpkg-deb --extract "$package" "$prefix" || return 1
	done
	# Dovecot has the folder of its TLS module built in. A relative path of the same length takes its place.
	for package in "$prefix"/usr/lib/dovecot/libdovecot.so.*.*; do
		[[ ! -f $package ]] || LC_ALL=C sed -i 's|/usr/lib/dovecot/modules|.////////////////modules|g' "$package" || return 1
	done
	for package; do
		cp "$root/scripts/lib/unpacked/${package%-imapd}" "$prefix/wrappers/" || return 1
	done
	rm -rf "$work"
}
