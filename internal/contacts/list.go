package contacts

import (
	"net/mail"
	"strings"

	"golang.org/x/text/width"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

var (
	quotedName    = lazy.Compile(`"[^"]*"\s*<`)
	betweenPeople = lazy.Compile(`(?i)[,;、､和]|\s(?:and|&)\s`)
	betweenWords  = lazy.Compile(`[\s<>()"“”。｡\p{Han}]+|mailto:`)
	named         = lazy.Compile(`^([^<>@]+)<[^<>]+>$`)
)

// entries cuts a list as people type it into its people.
func entries(list string) []string {
	var found []string
	for _, entry := range betweenPeople.Split(quotedName.ReplaceAllString(width.Fold.String(list), "<"), -1) {
		if entry = strings.TrimSpace(entry); entry != "" {
			found = append(found, entry)
		}
	}
	return found
}

// addressesOf takes only whole words, since a part of a mistyped address is someone else's.
func addressesOf(entry string) []string {
	var addresses []string
	for _, word := range betweenWords.Split(entry, -1) {
		if word = strings.Trim(word, ".'"); !strings.Contains(word, "@") {
			continue
		}
		if !IsAddress(word) {
			return nil
		}
		addresses = append(addresses, word)
	}
	return addresses
}

// IsAddress reports whether a text is one bare mail address and nothing else.
func IsAddress(text string) bool {
	found := words.Addresses(text)
	_, err := mail.ParseAddress(text)
	return err == nil && len(found) == 1 && found[0].Text == text
}
