package inbox

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// maxBody is how many characters of a body the card has. A longer one also comes as a file.
	maxBody  = 1200
	maxFiles = 10
)

type readArgs struct {
	ID    string `json:"id,omitempty" kind:"id"`
	Which string `json:"which,omitempty" kind:"message" help:"the mail's number in the list, its sender or its subject"`
}

func readRequest(id string) tools.Request { return tools.Ask(readName, readArgs{ID: id}) }

func (s service) readTool() tools.Tool {
	return tools.New(tools.Definition[readArgs, readArgs]{
		Spec: tools.Spec{
			Name: readName, Description: "Show one received mail's text and attachments.", Effect: tools.Read, Personal: true,
			Timeout: time.Minute, Unconfigured: s.Unconfigured, Extract: extractRead, Claims: asksToOpen, Recognizes: s.aboutListed,
		},
		Examples: examples(readName), Prepare: s.prepareRead, Run: s.read,
	})
}

// aboutListed knows a question about what somebody wrote, while their mail is on the screen.
func (s service) aboutListed(ctx context.Context, c tools.Caller, message string) json.RawMessage {
	const onScreen = 30 * time.Minute
	m := whatOf.FindStringSubmatch(message)
	if m == nil {
		return nil
	}
	view, err := mailbox.LastView(ctx, s.Store, c.Owner)
	name := mailbox.Keywords(strings.Join(m[1:], " "))
	if err != nil || c.Now.Sub(view.At) > onScreen || len(name) == 0 {
		return nil
	}
	if i := slices.IndexFunc(view.Senders, func(sender string) bool { return words.HasAny(sender, name) }); i >= 0 {
		return tools.JSON(readArgs{ID: view.Listed[i]})
	}
	return nil
}

func (s service) prepareRead(ctx context.Context, call tools.Call, args readArgs) (readArgs, error) {
	if args.ID != "" {
		return readArgs{ID: args.ID}, nil
	}
	box, err := s.open(ctx, call.Caller)
	if err != nil {
		return args, err
	}
	defer box.Close()
	found, _, err := box.Candidates(ctx, s.Store, "", without(args.Which, "listing", "unread"))
	switch {
	case err != nil:
		return args, err
	case len(found) > 1:
		return args, box.Question(found, readRequest)
	}
	return readArgs{ID: found[0].ID}, nil // a lone guess is shown: its subject tells at once whether it is the one
}

func (s service) read(ctx context.Context, call tools.Call, args readArgs) (tools.Result, error) {
	box, err := s.open(ctx, call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	defer box.Close()
	m, err := box.Fetch(args.ID)
	if err != nil {
		return tools.Result{}, err
	}
	it := sortByHeader(m.Header, m.Calendar != nil)
	s.study(ctx, call.Caller, it, m)
	data := it.data(call.Now)
	data.Body = m.Text
	result := tools.Result{Outside: true, Buttons: it.offers(call.Caller, "")}
	for _, file := range m.Attachments {
		if file.Inline && m.Text != "" || file.Type == "text/calendar" && it.invitation != nil {
			continue
		}
		if data.Attachments = append(data.Attachments, file.Name); len(result.Files) < maxFiles && len(file.Content) > 0 {
			result.Files = append(result.Files, tools.Made{Name: file.Name, Content: file.Content})
		}
	}
	result.Card, result.Data = readCard(call.Caller, it, data), tools.JSON(data)
	if words.Clip(m.Text, maxBody) != m.Text {
		result.Card += "\n" + call.Lang.T("read_email.long")
		result.Files = append(result.Files, tools.Made{Name: "mail.txt", Content: []byte(m.Text)})
	}
	view, err := box.View(ctx, s.Store)
	if err == nil && !call.Needed {
		err = box.Remember(ctx, s.Store, mailbox.View{Listed: view.Listed, Senders: view.Senders, Opened: m.ID})
	}
	return result, err
}

func readCard(c tools.Caller, it *item, data email) string {
	from := it.From.Address
	if it.From.Name != "" {
		from = words.Clip(it.From.Name, 60) + " <" + from + ">"
	}
	lines := []string{words.Clip(subject(c.Lang, it.Header), 200), strings.TrimPrefix(from+" · "+when.Describe(data.Date, c.Now, c.Lang), " · ")}
	if it.invitation != nil {
		lines = append(lines, it.invitation.lines(c)...)
	}
	if names := data.Attachments; len(names) > 0 {
		lines = append(lines, "📎 "+words.Clip(strings.Join(names, ", "), 300))
		if len(names) > maxFiles {
			lines = append(lines, c.Lang.T("read_email.many_files", "Limit", maxFiles, "Total", len(names)))
		}
	}
	body := words.Clip(data.Body, maxBody)
	if body == "" {
		body = c.Lang.T("read_email.empty")
	}
	return strings.Join(append(lines, "", body), "\n")
}
