package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// menuMark starts the id of a menu's button. No other id has this digit.
const menuMark = "0"

// menu is a message of the bot's own about who is served. It is no part of any run, and only one account can tap it.
type menu struct {
	Key     string    `json:"key"`
	For     string    `json:"for"`
	To      Address   `json:"to"`
	Choices []choice  `json:"choices"`
	Expires time.Time `json:"expires,omitzero"`
}

// choice is a button, and what it does.
type choice struct {
	Button
	Does deed `json:"does"`
	// Subject is an account, or for a removal a person.
	Subject string `json:"subject,omitempty"`
	// Guest is the account that has sent a link code, with what it showed of itself.
	Guest *person `json:"guest,omitempty"`
	Page  int     `json:"page,omitempty"`
}

type deed string

const (
	doAdmit     deed = "admit"
	doIgnore    deed = "ignore"
	doList      deed = "list"
	doAskRemove deed = "ask_remove"
	doRemove    deed = "remove"
	doAskLink   deed = "ask_link"
	doLink      deed = "link"
	doRefuse    deed = "refuse_link"
	doAskUnlink deed = "ask_unlink"
	doUnlink    deed = "unlink"
	doCancel    deed = "cancel"
)

func menuKey(key string) string { return "menu/" + key }

// menu returns the one that answers the input.
func (v visit) menu() menu { return menu{Key: v.run.ID, For: v.account, To: v.in.From} }

// menuFor returns a new one in an account's private chat.
func menuFor(who person, account string) menu {
	return menu{Key: ids.Random(), For: account, To: who.chatOf(account)}
}

// show posts a menu, or rewrites it. Its earlier buttons are dead from then on.
func (m menu) show(tx store.Tx, text string, choices ...choice) (err error) {
	out := Outgoing{To: m.To, Text: text}
	for i := range choices {
		choices[i].ID = menuMark + m.Key + ids.Random()[:8]
		out.Buttons = append(out.Buttons, choices[i].Button)
	}
	if m.Choices = choices; len(choices) > 0 {
		err = store.Put(tx, menuKey(m.Key), m)
	} else {
		err = tx.Delete(menuKey(m.Key))
	}
	return errors.Join(err, queue(tx, conversationOf(platformOf(m.For), m.To), []unsent{{Key: menuKey(m.Key), Message: out}}))
}

// tapped is a choice that is being carried out.
type tapped struct {
	choice
	tx   store.Tx
	menu menu
	// who has tapped, in lang.
	who  person
	lang locales.Lang
	// interrupts are called once all is stored.
	interrupts []func()
}

func (t *tapped) say(text string, choices ...choice) error {
	return t.menu.show(t.tx, text, choices...)
}

func (b *Bot) tapMenu(ctx context.Context, v visit) (notice string, err error) {
	key := strings.TrimPrefix(v.in.Button, menuMark)
	key = key[:max(len(key)-8, 0)]
	t := &tapped{lang: v.run.Lang}
	err = b.store.Update(ctx, func(tx store.Tx) (err error) {
		notice, t.tx = "", tx
		if t.menu, _, err = store.Get[menu](tx, menuKey(key)); err != nil {
			return err
		}
		if t.who, err = b.personBehind(tx, v.account); err != nil {
			return err
		}
		i := slices.IndexFunc(t.menu.Choices, func(c choice) bool { return c.ID == v.in.Button })
		if i < 0 || t.menu.For != v.account {
			notice = t.lang.T("tap.gone")
			return nil
		}
		if t.choice = t.menu.Choices[i]; t.Guest != nil && !v.served {
			t.lang = t.Guest.Lang
		}
		switch ownersOnly := slices.Contains([]deed{doAdmit, doIgnore, doList, doAskRemove, doRemove}, t.Does); {
		case ownersOnly && !b.owns(t.who, v.account):
			notice = t.lang.T("message.owner_only")
		case t.Does != doAskLink && t.Does != doCancel && !b.serves(t.who, v.account):
			notice = t.lang.T("tap.gone")
		case !t.menu.Expires.IsZero() && b.now().After(t.menu.Expires):
			return t.say(t.lang.T("linking.expired"))
		default:
			return errors.Join(renewHandle(tx, agent.Tapped{Run: v.run.ID, Message: menuKey(key)}, v.in.From), b.carryOut(t))
		}
		return nil
	})
	if err != nil {
		return "", fmt.Errorf("tap: %w", err)
	}
	for _, interrupt := range t.interrupts {
		interrupt()
	}
	return notice, nil
}

func (b *Bot) carryOut(t *tapped) error {
	switch t.Does {
	case doAdmit:
		return b.admit(t)
	case doIgnore:
		return ignore(t)
	case doList:
		return b.showPeople(t.tx, t.menu, t.who, t.lang, t.Page)
	case doAskRemove, doRemove:
		return b.remove(t)
	case doAskLink, doLink, doRefuse:
		return b.link(t)
	case doAskUnlink, doUnlink:
		return b.unlink(t)
	default:
		return t.say(t.lang.T("people.unchanged"))
	}
}
