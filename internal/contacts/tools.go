package contacts

import (
	"context"
	_ "embed" // the examples
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var (
	//go:embed examples/save_contact.txt
	saveExamples string
	//go:embed examples/find_contact.txt
	findExamples string
)

type saveArgs struct {
	Name    string `json:"name" kind:"name" help:"what the user calls the person"`
	Address string `json:"address" kind:"address" help:"their mail address"`
}

func (b *Book) saveTool() tools.Tool {
	return tools.New(tools.Definition[saveArgs, saveArgs]{
		Spec: tools.Spec{
			Name: "save_contact", Description: "Save a person's email address.", Effect: tools.Local, Picks: pickName,
			// Nobody gives an address to ask for it, or to hear whether there is new mail.
			Claims: func(message string, likeliest tools.Spec) bool {
				addresses := words.Addresses(message)
				if len(addresses) != 1 || likeliest.Name != "find_contact" &&
					(likeliest.Name != "list_emails" && likeliest.Name != "save_contact" || !moved.MatchString(message)) {
					return false
				}
				name, _ := pickName(strings.Replace(message, addresses[0].Text, ",", 1))
				return name != nil
			},
			Extract: func(message string) json.RawMessage {
				if found := stated(message); len(found) == 1 && len(words.Addresses(message)) == 1 {
					return tools.JSON(saveArgs{Name: found[0].Name, Address: found[0].Address})
				}
				return nil
			},
		},
		Examples: saveExamples,
		Prepare:  prepareSave,
		Preview: func(c tools.Caller, a saveArgs) string {
			return c.Lang.T("save_contact.preview", "Name", a.Name, "Address", a.Address)
		},
		Run: func(ctx context.Context, call tools.Call, a saveArgs) (tools.Result, error) {
			result := tools.Result{Card: call.Lang.T("save_contact.done", "Name", a.Name, "Address", a.Address), Data: tools.JSON(a)}
			q, open, err := b.open(ctx, call.Caller)
			if open && fold(q.Name) == fold(a.Name) { // the request that waited for it goes on
				result.Then = &q.Call
			}
			result.Writes = b.Keep(ctx, call.Caller, []Contact{{Name: a.Name, Address: a.Address}})
			return result, err
		},
	})
}

func prepareSave(_ context.Context, call tools.Call, a saveArgs) (saveArgs, error) {
	name, addresses := bareName(a.Name), addressesOf(a.Address)
	if fold(name) == "" || utf8.RuneCountInString(name) > maxName {
		return a, &tools.Error{Code: tools.Missing, Param: "name", Hint: "name must be a person's name"}
	}
	if len(addresses) != 1 {
		return a, &tools.Error{Code: tools.Missing, Param: "address", Text: call.Lang.T("contacts.unknown", "Name", name), Hint: "address must be one mail address"}
	}
	return saveArgs{Name: name, Address: addresses[0]}, nil
}

func bareName(name string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(possessive.ReplaceAllString(name, "")), " "), "的")
}

type findArgs struct {
	Name    string `json:"name,omitempty" kind:"name" help:"the person; leave it out to list the saved contacts"`
	Request string `json:"request,omitempty" kind:"message" help:"leave it out"`
}

func (b *Book) findTool() tools.Tool {
	return tools.New(tools.Definition[findArgs, findArgs]{
		Spec: tools.Spec{
			Name: "find_contact", Description: "Look up a person's email address.", Effect: tools.Read, Picks: pickName,
			Claims: func(message string, likeliest tools.Spec) bool {
				name, _ := pickName(message)
				return name != nil && (likeliest.Name == "list_emails" || likeliest.Name == "read_email") && whatAddress.MatchString(message) && len(words.Addresses(message)) == 0
			},
			Extract: func(message string) json.RawMessage {
				if m := lookUp.FindStringSubmatch(message); m != nil && isName(m[1]+m[2]) {
					return tools.JSON(findArgs{Name: m[1] + m[2]})
				}
				return nil
			},
		},
		Examples: findExamples,
		Prepare:  tools.AsGiven[findArgs],
		Run:      b.runFind,
	})
}

// isPadded reports a known name that was copied with the next word. A word with a capital makes it another name.
func isPadded(name, known string) bool {
	rest, ok := strings.CutPrefix(name, known+" ")
	return ok && rest == strings.ToLower(rest)
}

// isShifted reports a Chinese name that was copied from a character too late: 王邮 for the 小王 of 小王邮箱.
func isShifted(name, known string) bool {
	own := []rune(known)
	return unicode.Is(unicode.Han, own[0]) && strings.HasPrefix(name, string(own[len(own)-1:]))
}

func (b *Book) runFind(ctx context.Context, call tools.Call, a findArgs) (tools.Result, error) {
	const maxShown = 20
	s, err := b.load(ctx, call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	name, found := bareName(a.Name), slices.Concat(s.told, s.remembered())
	if known := spelled(a.Request, slices.Concat(found, s.seen)); len(known) > 0 && (name == "" || (isPadded(name, known[0]) || isShifted(name, known[0])) && len(s.find(name)) == 0) {
		name = known[0]
	}
	none := call.Lang.T("find_contact.empty")
	if name != "" {
		if len(s.find(name)) == 0 && len(s.find(strings.TrimSuffix(name, "s"))) > 0 { // a possessive without its apostrophe
			name = strings.TrimSuffix(name, "s")
		}
		found, none = s.find(name), call.Lang.T("find_contact.missing", "Name", words.Clip(name, maxName))
	}
	if len(found) == 0 {
		return tools.Result{Card: none, Data: tools.JSON([]saveArgs{})}, nil
	}
	var lines []string
	var data []saveArgs
	for i, contact := range found {
		if data = append(data, saveArgs{Name: contact.Name, Address: contact.Address}); i < maxShown {
			lines = append(lines, contact.label())
		}
	}
	if len(found) > maxShown {
		lines = append(lines, call.Lang.T("find_contact.more", "Count", len(found)-maxShown))
	}
	// Senders choose their own names.
	return tools.Result{Card: strings.Join(lines, "\n"), Data: tools.JSON(data), Outside: name != "" && len(s.seen) > 0}, nil
}
