# The Go toolchain.

# go_works asks Go itself, which may fetch the newer toolchain that go.mod names.
go_works() { (cd "$root" && go list -m) >/dev/null 2>&1; }

# need_go puts a Go that can build Nod on PATH.
need_go() {
	local version prefix=$cache/programs/go
	if go_works; then return 0; fi
	version=$(awk '$1 == "go" { print $2 }' "$root/go.mod")
	if [[ ! -d $prefix ]] && brew_install go && go_works; then return 0; fi
	conda_install "$prefix" "go-nocgo>=$version" || die no_go "$version"
	unset GOROOT
	export PATH=$prefix/bin:$PATH GOPATH=$cache/go GOCACHE=$cache/go/build GOFLAGS="${GOFLAGS:-} -modcacherw"
	# A go.mod that Go rejects should fail with Go's own words.
	(cd "$root" && go list -m) >/dev/null
}

# need_cgo finds or installs the C compiler that the race detector needs on Linux.
need_cgo() {
	local compiler prefix=$cache/programs/gcc
	[[ $OSTYPE != darwin* ]] || return 0
	export CGO_ENABLED=1
	for compiler in "${CC:-gcc}" clang; do
		if have "${compiler%% *}"; then
			export CC=$compiler
			return 0
		fi
	done
	conda_install "$prefix" gcc || die no_compiler
	export CC=$prefix/bin/gcc
}
