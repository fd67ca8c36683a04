// Package bills answers from a person's wallet and bank exports, and takes their corrections.
package bills

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

const (
	summarizeName = "summarize_bill"
	correctName   = "correct_bill"
)

//go:embed examples
var examples embed.FS

var examplesOf = gist.Examples(examples)

// Options are what the tools work with.
type Options struct {
	Store  store.Store
	Memory *memory.Memory
	Spaces workspace.Spaces
}

type args struct {
	File    []string `json:"file,omitempty" kind:"file" help:"the bill files; leave out for those last given"`
	Request string   `json:"request,omitempty" kind:"message" help:"the user's question, with any month, category or merchant"`
	// Part, if set, is "overview", "compare" or "twice", and leaves the request only its period.
	Part string `json:"part,omitempty" kind:"id"`
	// Dates and Out are a bill.Reading for the file that is Doubted, or else for all.
	Doubted string `json:"doubted,omitempty" kind:"id"`
	Dates   string `json:"dates,omitempty" kind:"id"`
	Out     string `json:"out,omitempty" kind:"id"`
}

var (
	billName  = lazy.Compile(`(?i)(?:alipay|wechat|支付宝|微信|账单|流水|交易|statement|bill|bank|card|chase|amex|monzo|revolut|ums[aä]e?tze).*\.(?:csv|xlsx|zip)$`)
	charging  = lazy.Compile(`(?i)\b(?:pay|paying|paid|charged?s?|billed|subs|subscriptions?)\b|扣[了费款]|[付交]了|订阅|会员|续费`)
	asking    = lazy.Compile(`(?i)[?？吗]\s*$|^(?:any|which|what|find|check|are|am|did|do)\b|有没有|是不是|哪`)
	elsewhere = lazy.Compile(`(?i)\b(?:remind|e?mails?|tell|write|search|why|how)\b|提醒|邮件|搜|怎么|为什么`)
)

// New returns the tools.
func New(o Options) []tools.Tool {
	return []tools.Tool{tools.New(tools.Definition[args, args]{
		Spec: tools.Spec{
			Name: summarizeName, Description: "Sum up Alipay, WeChat or bank exports, or answer a question about the spending in them.",
			Effect: tools.Read, Timeout: 2 * time.Minute, Opens: billName.MatchString, Combine: combine,
			Claims: func(message string, _ tools.Spec) bool {
				return charging.MatchString(message) && asking.MatchString(message) && !elsewhere.MatchString(message) && bill.Ask(message, time.Now()).Twice
			},
		},
		Examples: examplesOf(summarizeName),
		Prepare:  tools.AsGiven[args],
		Run:      o.summarize,
	}), o.correctTool()}
}

// question reads the request. A model may have reworded it, so the person's own words come first for the period.
func question(call tools.Call, a args) bill.Question {
	read := func(text string) bill.Question {
		for _, name := range a.File {
			text = strings.ReplaceAll(text, name, " ")
		}
		return bill.Ask(text, call.Now)
	}
	message := call.Message
	if strings.HasPrefix(message, "/") {
		message = ""
	}
	q := read(cmp.Or(a.Request, message))
	if len(q.Periods) == 0 && !strings.Contains(message, a.Request) {
		q.Periods = read(message).Periods
	}
	if a.Part != "" {
		return bill.Question{Periods: q.Periods[:min(len(q.Periods), 1)], Compare: a.Part == "compare", Twice: a.Part == "twice"}
	}
	return q
}

func (o Options) summarize(ctx context.Context, call tools.Call, a args) (tools.Result, error) {
	// The planner finds only attachments, and offers the last ones where the message names a stored file.
	if m, ok := o.Spaces.Mentioned(ctx, call.Caller, call.Message, false); ok && (len(a.File) == 0 || call.FilesAreOld) && sheet.Known(m.Name) &&
		!slices.ContainsFunc(a.File, func(name string) bool { return strings.Contains(call.Message, name) }) {
		a.File = []string{m.Name}
	}
	if a.Part == "compare" || a.Part == "twice" { // they follow an overview, whose own files are no bills
		call.Files = nil
	}
	q := question(call, a)
	d, err := o.open(ctx, call, a)
	if err != nil {
		return tools.Result{}, err
	}
	if q.Compare || slices.ContainsFunc(q.Periods, func(p bill.Period) bool { return !d.ledger.Covers(p) }) {
		o.addEarlier(ctx, d)
	}
	d.sort()
	q = q.Within(d.ledger)
	if d.fresh && !q.Twice && len(q.Names) == 0 {
		d.nameUnknown(ctx, call)
	}
	result, err := d.answer(q)
	if err != nil {
		return result, err
	}
	d.warn(&result)
	result.Outside = true
	return result, o.Store.Update(ctx, func(tx store.Tx) error { return store.Put(tx, shelfKey(call.Owner), d.shelf) })
}

// combine takes the result that covers the most files: each call of a run also reads those of the calls before it.
func combine(_ tools.Caller, results []tools.Result) tools.Result {
	files := func(r tools.Result) int {
		var d struct{ Files []string }
		_ = json.Unmarshal(r.Data, &d) // a result without data covers none
		return len(d.Files)
	}
	most := slices.MaxFunc(results, func(a, b tools.Result) int { return files(a) - files(b) })
	var cards []string
	for _, r := range results {
		if files(r) == files(most) { // a card that only adds a warning takes the other's place
			cards = append(slices.DeleteFunc(cards, func(card string) bool { return strings.HasPrefix(r.Card, card) }), r.Card)
		}
	}
	most.Card = strings.Join(cards, "\n\n")
	return most
}
