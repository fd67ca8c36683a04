# Programs from Homebrew, for people who use it.

# brew_install FORMULA installs or upgrades it and puts it on PATH. It fails where there is no Homebrew.
brew_install() {
	have brew || return 1
	say installing "$1" Homebrew
	brew install "$1" || return 1
	PATH=$(brew --prefix "$1")/bin:$PATH
}
