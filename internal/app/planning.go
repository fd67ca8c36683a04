package app

import (
	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/planning"
)

func planningTools(accounts *account.Book, people *contacts.Book) []tools.Tool {
	return planning.New(planning.Options{Known: people.Known, CanMail: func(c tools.Caller) bool {
		_, err := accounts.Sender(c)
		return err == nil
	}})
}
