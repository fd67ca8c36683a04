package app

import (
	"slices"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/inbox"
)

func (a *App) inboxTools(book *account.Book) []tools.Tool {
	return inbox.New(inbox.Options{Store: a.Store, Accounts: book, Unconfigured: !slices.ContainsFunc(book.All(), (*account.Entry).HasMail)})
}
