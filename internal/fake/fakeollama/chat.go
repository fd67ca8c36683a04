package fakeollama

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
)

// readTime and writeTime are what the server claims to spend on a token.
const readTime, writeTime = time.Millisecond, 10 * time.Millisecond

var digitEscape = lazy.Compile(`"pattern"\s*:\s*"[^"]*\\\\d`)

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	var request Request
	m, ok := s.accept(w, r, &request, &request.Model)
	if !ok {
		return
	}
	if status, reason := request.fault(m); status != 0 {
		refuse(w, status, reason)
		return
	}
	if len(request.Messages) == 0 {
		s.mu.Lock()
		s.preloads = append(s.preloads, request)
		s.mu.Unlock()
		send(w, object{"model": request.Model, "message": object{"role": "assistant"}, "done": true, "done_reason": "load"})
		return
	}
	switch answer := s.answer(request); {
	case !answer.wait(r.Context()):
	case answer.Status != 0:
		refuse(w, answer.Status, answer.Error)
	default:
		answer.write(w, request)
	}
}

// fault returns how Ollama would refuse the request, if it would.
func (r Request) fault(m Model) (status int, reason string) {
	asked, _ := r.Options["num_ctx"].(float64)
	format := string(bytes.TrimSpace(r.Format))
	switch {
	case !m.can("completion"):
		return http.StatusBadRequest, fmt.Sprintf("%q does not support chat", r.Model)
	case len(r.Tools) > 0 && !m.can("tools"):
		return http.StatusBadRequest, r.Model + " does not support tools"
	case r.images() > 0 && !m.can("vision"):
		return http.StatusInternalServerError, "this model is missing data required for image input"
	case slices.ContainsFunc(r.Messages, Message.hasBadImage):
		return http.StatusInternalServerError, "failed to process inputs: image: unknown format"
	case r.Think != nil && *r.Think && !m.can("thinking"):
		return http.StatusBadRequest, fmt.Sprintf("%q does not support thinking", r.Model)
	case r.Truncate != nil && !*r.Truncate && r.tokens() > min(cmp.Or(int(asked), 4096), m.Window):
		return http.StatusBadRequest, "the input length exceeds the context length"
	case format != "" && format != "null" && format != `""` && format != `"json"` && format[0] != '{':
		return http.StatusInternalServerError, "invalid format: expected \"json\" or a JSON schema"
	case digitEscape.MatchString(format):
		return http.StatusInternalServerError, "model runner has unexpectedly stopped"
	}
	return 0, ""
}

func tokens(text string) int { return (len(text) + 3) / 4 }

func (r Request) tokens() int {
	count := tokens(r.Text()) + 4*len(r.Messages) + imageTokens*r.images()
	for _, tool := range r.Tools {
		count += tokens(tool.Function.Name + tool.Function.Description + string(tool.Function.Parameters))
	}
	return count
}

// wait reports false if the client hung up first.
func (a Answer) wait(ctx context.Context) bool {
	select {
	case <-time.After(a.Delay):
	case <-ctx.Done():
	}
	if a.Block != nil {
		select {
		case <-a.Block:
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

// write streams the answer a word or a call at a time, or sends it whole if so asked.
func (a Answer) write(w http.ResponseWriter, request Request) {
	written := a.Content + a.Thinking + a.Dropped
	calls := []object{}
	for i, call := range a.Calls {
		function := object{"index": i, "name": call.Name, "arguments": json.RawMessage(cmp.Or(call.Args, "{}"))}
		if !json.Valid([]byte(cmp.Or(call.Args, "{}"))) {
			refuse(w, http.StatusInternalServerError, "error parsing tool call")
			return
		}
		calls = append(calls, object{"id": fmt.Sprintf("call_%08d", i), "function": function})
		written += call.Name + call.Args
	}
	chunk := func(message object) object {
		message["role"] = "assistant"
		return object{"model": request.Model, "message": message, "done": false}
	}
	last := chunk(object{"content": a.Content, "thinking": a.Thinking, "tool_calls": calls})
	if request.Stream == nil || *request.Stream {
		send(w, chunk(object{"thinking": a.Thinking}))
		for word := range strings.SplitAfterSeq(a.Content, " ") {
			if send(w, chunk(object{"content": word})); a.Between != nil {
				_ = http.NewResponseController(w).Flush() // the client may have gone
				a.Between(word)
			}
		}
		for _, call := range calls {
			send(w, chunk(object{"tool_calls": []object{call}}))
		}
		last = chunk(object{"content": ""})
	}
	switch {
	case a.Error != "":
		send(w, object{"error": a.Error})
	case !a.Unfinished:
		last["done"], last["done_reason"], last["eval_count"] = true, cmp.Or(a.DoneReason, "stop"), tokens(written)+1
		last["prompt_eval_count"], last["prompt_eval_duration"] = request.tokens(), time.Duration(request.tokens())*readTime
		last["eval_duration"] = time.Duration(tokens(written)+1) * writeTime
		send(w, last)
	}
}
