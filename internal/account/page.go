package account

// PasswordPage names the provider of an address and where it hands out app passwords, if those are known.
func PasswordPage(address string) (provider, page string) {
	known := providerFor(address)
	return known.name, known.page
}
