package web

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/record"
)

// settleWait is how long a page waits for what a tap has started, so as to show its outcome.
const settleWait = 5 * time.Second

// card is an open card or question. Another person's has only who, when and which tools.
type card struct {
	Run, Who, Platform string
	At, Expires        time.Time
	Tools              []string
	Own                bool
	Text, Conversation string
	Buttons            []record.Button
}

func (d *Dashboard) cards(v *visit) error {
	open, err := d.opts.Ledger.Cards(v.r.Context())
	if err != nil {
		return err
	}
	var all []card
	for _, c := range open {
		shown := card{Run: c.Run, Who: whoIs(v, c.Person, c.Name), Platform: platformName(v, c.Conversation), At: c.At, Expires: c.Expires, Tools: c.Tools}
		if shown.Own = c.Person == bot.Owner; shown.Own {
			shown.Text = c.Text
		}
		if shown.Own && d.overview.Serves(c.Conversation) {
			shown.Conversation, shown.Buttons = c.Conversation, c.Buttons
		}
		all = append(all, shown)
	}
	return d.showList(v, "cards", all)
}

func (d *Dashboard) schedules(v *visit) error {
	all, err := d.overview.Schedules(v.r.Context(), v.Lang, v.Now)
	if err != nil {
		return err
	}
	return d.showList(v, "schedules", all)
}

func (d *Dashboard) memories(v *visit) error {
	all, err := d.overview.Memories(v.r.Context())
	if err != nil {
		return err
	}
	return d.showList(v, "memories", all)
}

func (d *Dashboard) people(v *visit) error {
	all, err := d.overview.Members(v.r.Context(), v.Lang)
	if err != nil {
		return err
	}
	return v.show(http.StatusOK, "people", all)
}

// showList heads a list with the outcome of the run that the last tap on it moved.
func (d *Dashboard) showList(v *visit, page string, items any) error {
	if id := v.r.URL.Query().Get("after"); id != "" {
		run, _, err := d.opts.Ledger.Run(v.r.Context(), id)
		if err != nil {
			return err
		}
		if run.Person == bot.Owner {
			v.Notice = run.Reply
		}
	}
	return v.show(http.StatusOK, page, items)
}

func (d *Dashboard) decide(v *visit) error {
	tap := input()
	if tap.Button = v.r.PostFormValue("button"); tap.Button == "" {
		return errNotFound
	}
	receipt, err := d.overview.Decide(v.r.Context(), v.r.PostFormValue("conversation"), tap)
	if err != nil {
		return err
	}
	if v.Notice = receipt.Notice; receipt.Run == "" {
		return d.cards(v)
	}
	return d.after(v, "cards", receipt)
}

// remove cancels a schedule or forgets a fact, through the gate. The chat has the receipt, with its Undo.
func (d *Dashboard) remove(v *visit) error {
	tap, page := input(), v.r.PostFormValue("page")
	if tap.Button = v.r.PostFormValue("button"); tap.Button == "" || !slices.Contains(v.Nav(), page) {
		return errNotFound
	}
	receipt, err := d.desk.Press(v.r.Context(), tap)
	if err != nil {
		return err
	}
	return d.after(v, page, receipt)
}

// after returns to a list, or to the chat if that now asks something.
func (d *Dashboard) after(v *visit, page string, receipt bot.Receipt) error {
	ctx, cancel := context.WithTimeout(v.r.Context(), settleWait)
	defer cancel()
	d.desk.Await(ctx, receipt)
	run, _, err := d.opts.Ledger.Run(v.r.Context(), receipt.Run)
	if err != nil {
		return err
	}
	if run.Status == record.Waiting && page != "cards" {
		return v.redirect("/chat#end")
	}
	return v.redirect("/" + page + "?after=" + url.QueryEscape(receipt.Run))
}
