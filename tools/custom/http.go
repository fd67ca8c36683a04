package custom

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/tools"
)

// HTTP returns a tool that is declared in the settings.
func HTTP(declared configs.HTTPTool, own configs.Own) (tools.Tool, error) {
	t := template{declared, own}
	f := Foreign{Use: declared.Use, Secrets: Blanker(own.Secrets())}
	if address, err := url.Parse(configs.Slot.ReplaceAllString(own.Expand(declared.URL), "x")); err == nil {
		f.Target = f.Secrets.Replace(address.Host)
	}
	for _, a := range declared.Arguments {
		arg := Arg{Layout: layouts[a.Type], Param: tools.Param{
			Name: a.Name, Kind: kinds[cmp.Or(a.Type, "string")], Help: a.Description, Optional: a.Optional, List: a.List, Choices: a.Choices,
		}}
		if len(a.Choices) > 0 {
			arg.Kind = tools.Choice
		}
		f.Args = append(f.Args, arg)
	}
	f.Vet = func(c tools.Caller, args Values) error {
		_, err := t.request(context.Background(), c, args)
		return err
	}
	f.Do = func(ctx context.Context, c tools.Caller, args Values) (any, error) {
		request, err := t.request(ctx, c, args)
		if err != nil {
			return nil, err
		}
		return exchange(c.Lang, request, declared.Read, func(to *url.URL) bool { return SameOrigin(to, request.URL) })
	}
	return f.Tool()
}

// template turns a declaration and its arguments into a request. Each slot is filled once, so a value stays text.
type template struct {
	configs.HTTPTool
	own configs.Own
}

func (t template) request(ctx context.Context, c tools.Caller, args Values) (*http.Request, error) {
	if err := t.own.Unset(t.Where, t.Texts()); err != nil {
		return nil, &tools.Error{Code: tools.Failed, Text: Cause(c, err), Hint: "the tool is not set up"}
	}
	if name := t.misfit(args); name != "" {
		return nil, &tools.Error{Code: tools.Invalid, Param: name, Text: c.Lang.T("own.misfit", "Name", name), Hint: name + " must be one plain value"}
	}
	method, body := strings.ToUpper(cmp.Or(t.Method, http.MethodGet)), []byte(nil)
	if t.Body != nil {
		value, _ := t.json(t.Body, args)
		method, body = strings.ToUpper(cmp.Or(t.Method, http.MethodPost)), tools.JSON(value)
	}
	request, err := http.NewRequestWithContext(ctx, method, t.address(args), bytes.NewReader(body))
	if err != nil || request.URL.Host == "" { // the error would quote the address
		return nil, &tools.Error{Code: tools.Failed, Text: c.Lang.T("own.settings.bad_url", "Where", "nod.yaml", "Key", t.Name), Hint: "the tool is not set up"}
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	for name, value := range t.Headers {
		if text, ok := t.fill(value, args, asIs, asIs); ok {
			request.Header.Set(name, text)
		}
	}
	return request, nil
}

// misfit names an argument that would climb out of its path, or end its header.
func (t template) misfit(args Values) string {
	path, _, _ := strings.Cut(t.URL, "?")
	headers := strings.Join(slices.Collect(maps.Values(t.Headers)), " ")
	for name, value := range args {
		in := func(text string) bool {
			return slices.ContainsFunc(configs.Slot.FindAllStringSubmatch(text, -1), func(m []string) bool { return m[2] == name })
		}
		// Some servers decode an escaped slash before they read the path.
		climbs := slices.ContainsFunc(strings.FieldsFunc(joined(value), func(r rune) bool { return r == '/' || r == '\\' }),
			func(segment string) bool { return segment == "." || segment == ".." })
		if in(path) && climbs || in(headers) && !httpguts.ValidHeaderFieldValue(joined(value)) {
			return name
		}
	}
	return ""
}

func (t template) address(args Values) string {
	path, written, _ := strings.Cut(t.URL, "?")
	address, _ := t.fill(path, args, url.PathEscape, asIs)
	var query []string
	for pair := range strings.SplitSeq(written, "&") {
		if text, ok := t.fill(pair, args, url.QueryEscape, url.QueryEscape); ok && text != "" {
			query = append(query, text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.Query)) {
		if text, ok := t.fill(t.Query[name], args, asIs, asIs); ok {
			query = append(query, url.QueryEscape(name)+"="+url.QueryEscape(text))
		}
	}
	return strings.TrimSuffix(address+"?"+strings.Join(query, "&"), "?")
}

func asIs(text string) string { return text }

// fill reports false where the text has arguments, and none of them is given.
func (t template) fill(text string, args Values, argument, variable func(string) string) (string, bool) {
	wanted, given := false, false
	filled := configs.Slot.ReplaceAllStringFunc(text, func(slot string) string {
		m := configs.Slot.FindStringSubmatch(slot)
		if m[1] != "" {
			return variable(t.own.Variables[m[2]])
		}
		if wanted = true; args[m[2]] == nil {
			return ""
		}
		given = true
		return argument(joined(args[m[2]]))
	})
	return filled, given || !wanted
}

func joined(value any) string {
	list, isList := value.([]any)
	if !isList {
		return plain(value)
	}
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = plain(item)
	}
	return strings.Join(texts, ",")
}

// json fills a body. An argument that stands alone keeps its type.
func (t template) json(node any, args Values) (any, bool) {
	switch v := node.(type) {
	case string:
		if m := configs.Slot.FindStringSubmatch(v); m != nil && m[0] == v && m[1] == "" {
			return t.typed(m[2], args[m[2]]), args[m[2]] != nil
		}
		return t.fill(v, args, asIs, asIs)
	case []any:
		items := []any{}
		for _, item := range v {
			if value, ok := t.json(item, args); ok {
				items = append(items, value)
			}
		}
		return items, true
	case Values:
		object := Values{}
		for key, item := range v {
			if value, ok := t.json(item, args); ok {
				object[key] = value
			}
		}
		return object, true
	}
	return node, true
}

// typed gives a choice among numbers its declared type again.
func (t template) typed(name string, value any) any {
	a := t.Arguments[slices.IndexFunc(t.Arguments, func(a configs.Argument) bool { return a.Name == name })]
	if len(a.Choices) > 0 && a.Type != "" {
		if converted, ok := (tools.Param{Kind: kinds[a.Type], List: a.List}).Convert(value); ok {
			return converted
		}
	}
	return value
}

// Cause words a fault in the settings, whose details are only for the owner.
func Cause(c tools.Caller, err error) string {
	if text, ok := c.Lang.Explain(err); ok && c.Admin && c.Private {
		return text
	}
	return c.Lang.T("own.not_working")
}
