# Programs from conda-forge, which needs no administrator's rights.

# conda_install FOLDER PACKAGE... installs the packages, unless FOLDER has them already.
conda_install() {
	local prefix=$1 installer
	shift
	[[ $(cat "$prefix/.packages" 2>/dev/null) != "$*" ]] || return 0
	say installing "$*" conda-forge
	installer=$(conda_installer) || return 1
	rm -rf "$prefix"
	MAMBA_ROOT_PREFIX=$cache/work/conda CONDA_PKGS_DIRS=$cache/work/conda/pkgs \
		"$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" || return 1
	echo "$*" >"$prefix/.packages"
	rm -rf "$cache/work/conda"
}

# conda_cpu_build PACKAGE prints the package's build that does not bring gigabytes of CUDA with it.
conda_cpu_build() {
	case $OSTYPE in
	darwin*) echo "$1" ;;
	*) echo "$1=*=cpu*" ;;
	esac
}

# conda_installer prints the path of a conda client, and fetches micromamba if there is none.
conda_installer() {
	local name platform folder=$cache/programs/micromamba archive=$cache/work/micromamba.tar.bz2
	for name in micromamba mamba conda "$folder/bin/micromamba"; do
		if command -v "$name"; then return 0; fi
	done
	case $(uname -sm) in
	"Linux x86_64") platform=linux-64 ;;
	"Linux aarch64") platform=linux-aarch64 ;;
	"Darwin x86_64") platform=osx-64 ;;
	"Darwin arm64") platform=osx-arm64 ;;
	*) die unknown_platform "$(uname -sm)" ;;
	esac
	need_curl
	have bzip2 || die no_bzip2
	# The mamba project's own link to its newest package on conda-forge.
	download "https://micro.mamba.pm/api/micromamba/$platform/latest" "$archive" || die no_conda
	unpack "$folder" bzip2 "$archive" || die no_conda
	echo "$folder/bin/micromamba"
}
