package mail

import (
	"fmt"
	netmail "net/mail"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const maxRecipients = 20

var (
	quotedName    = regexp.MustCompile(`"[^"]*"\s*<`)
	betweenPeople = regexp.MustCompile(`(?i)[,;、和]|\s(?:and|&)\s`)
	betweenWords  = regexp.MustCompile(`[\s<>()"“”。\p{Han}]+|mailto:`)
)

// recipientsOf returns the bare addresses in a list as people type it. Every person in
// the list needs one: a name alone is asked about, never dropped or guessed.
func recipientsOf(lang locales.Lang, list string) ([]string, error) {
	if strings.ContainsAny(list, "\r\n") {
		return nil, invalid("to", lang.T("send_email.line_break"), "to must be addresses on one line, separated by commas")
	}
	var recipients []string
	for _, person := range betweenPeople.Split(quotedName.ReplaceAllString(width.Fold.String(list), "<"), -1) {
		if person = strings.TrimSpace(person); person == "" {
			continue
		}
		addresses, ok := addressesOf(person)
		if !ok {
			return nil, &tools.Error{
				Code: tools.Missing, Param: "to", Text: lang.T("send_email.which_address", "Name", words.Clip(person, 60)),
				Hint: "to must hold mail addresses; ask the user, and never invent one",
			}
		}
		for _, address := range addresses {
			if !slices.ContainsFunc(recipients, func(known string) bool { return strings.EqualFold(known, address) }) {
				recipients = append(recipients, address)
			}
			if len(recipients) > maxRecipients {
				return nil, invalid("to", lang.T("send_email.too_many", "Limit", maxRecipients),
					fmt.Sprintf("at most %d recipients", maxRecipients))
			}
		}
	}
	if len(recipients) == 0 {
		return nil, &tools.Error{Code: tools.Missing, Param: "to", Hint: "to is required"}
	}
	return recipients, nil
}

// addressesOf takes only whole words, since a part of a mistyped address is someone else's.
func addressesOf(person string) ([]string, bool) {
	var addresses []string
	for _, word := range betweenWords.Split(person, -1) {
		if word = strings.Trim(word, ".'"); !strings.Contains(word, "@") {
			continue
		}
		found := words.Addresses(word)
		if _, err := netmail.ParseAddress(word); err != nil || len(found) != 1 || found[0].Text != word {
			return nil, false
		}
		addresses = append(addresses, word)
	}
	return addresses, len(addresses) > 0
}
