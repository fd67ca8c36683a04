# Loads the set-up functions. The caller sets root, the checkout, and turns on "set -euo pipefail".
#
# They are written for bash 3.2, which macOS ships. "set -e" has no effect inside a condition,
# so a function that is used as one checks each of its own steps.

# Programs, models and work files go here. scripts/run replaces it with the folder in Nod's settings.
case $OSTYPE in
darwin*) cache=${NOD_CACHE_DIR:-$HOME/Library/Caches/nod} ;;
*) cache=${NOD_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/nod} ;;
esac
[[ $cache == /* ]] || cache=$PWD/$cache

# When true, every question is answered with yes.
yes=false

# Without this, a download that handles Ctrl-C itself would look like a source that failed.
trap 'exit 130' INT

source "$root/scripts/lib/messages.sh"
source "$root/scripts/lib/download.sh"
source "$root/scripts/lib/brew.sh"
source "$root/scripts/lib/conda.sh"
source "$root/scripts/lib/go.sh"
source "$root/scripts/lib/servers.sh"
source "$root/scripts/lib/ollama.sh"
source "$root/scripts/lib/models.sh"
source "$root/scripts/lib/test-models.sh"
