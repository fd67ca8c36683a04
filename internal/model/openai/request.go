package openai

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	api "github.com/sashabaranov/go-openai"

	"github.com/nod/nod/internal/model"
)

const (
	defaultMaxTokens = 1024
	// reasoningRoom is added for a model that reasons, since the API has no common way to turn that off.
	reasoningRoom = 2048
	// coldest stands for zero, which the library leaves out, so that the server would use its own default.
	coldest = 0.01
	// wrapKey holds an answer whose format has no object as its root.
	wrapKey = "answer"
)

func (m *served) request(r model.Request) (request api.ChatCompletionRequest, wrapped bool, err error) {
	switch {
	case len(r.Messages) == 0:
		return request, false, errors.New("the request has no messages")
	case len(r.Tools) > 0 && len(r.Format) > 0:
		return request, false, errors.New("the request has both tools and a format")
	case len(r.Format) > 0 && !json.Valid(r.Format):
		return request, false, errors.New("the format is not JSON")
	}
	request = api.ChatCompletionRequest{Model: m.remote, StreamOptions: &api.StreamOptions{IncludeUsage: true}}
	limit := cmp.Or(max(r.MaxTokens, 0), defaultMaxTokens)
	if m.reasons.Load() || m.fixed.Load() {
		limit += reasoningRoom
	}
	if m.fixed.Load() {
		request.MaxCompletionTokens = limit
	} else {
		request.MaxTokens, request.Temperature = limit, float32(max(r.Temperature, coldest)) //nolint:staticcheck // the only limit that every local server knows
	}
	if len(r.Format) > 0 {
		schema := model.SpellOutDigits(r.Format)
		if wrapped = m.objects.Load() && !isObject(schema); wrapped {
			schema = fmt.Appendf(nil, `{"type":"object","properties":{%[1]q:%[2]s},"required":[%[1]q],"additionalProperties":false}`, wrapKey, schema)
		}
		request.ResponseFormat = &api.ChatCompletionResponseFormat{
			Type: api.ChatCompletionResponseFormatTypeJSONSchema, JSONSchema: &api.ChatCompletionResponseFormatJSONSchema{Name: wrapKey, Schema: schema},
		}
	}
	for _, tool := range r.Tools {
		schema, err := parameters(tool.Schema)
		if err != nil {
			return request, false, fmt.Errorf("schema of %s: %w", tool.Name, err)
		}
		function := &api.FunctionDefinition{Name: tool.Name, Description: model.WithoutControl(tool.Description), Parameters: schema}
		request.Tools = append(request.Tools, api.Tool{Type: api.ToolTypeFunction, Function: function})
	}
	request.Messages = messages(r.Messages)
	return request, wrapped, nil
}

func isObject(schema json.RawMessage) bool {
	var root struct{ Type any }
	return json.Unmarshal(schema, &root) == nil && root.Type == "object"
}

// unwrap leaves an answer that ignored its format as it is.
func unwrap(content string) string {
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(content), &object) != nil || object[wrapKey] == nil {
		return content
	}
	return string(object[wrapKey])
}

// parameters completes a tool's schema: hosted servers refuse one without a type and properties.
func parameters(schema json.RawMessage) (map[string]json.RawMessage, error) {
	all := map[string]json.RawMessage{"properties": json.RawMessage("{}")}
	if text := strings.TrimSpace(string(schema)); text != "" && text != "null" {
		if err := json.Unmarshal(schema, &all); err != nil {
			return nil, err
		}
	}
	all["type"] = json.RawMessage(`"object"`)
	return all, nil
}

// messages numbers the calls by position, so that a replayed prompt stays the same.
// An id has nine letters and digits, which is all that Mistral's templates take.
func messages(turns []model.Message) []api.ChatCompletionMessage {
	var all []api.ChatCompletionMessage
	var unanswered []api.ToolCall
	// The API refuses a call that has no result.
	settle := func() {
		for _, call := range unanswered {
			all = append(all, api.ChatCompletionMessage{Role: api.ChatMessageRoleTool, Content: " ", ToolCallID: call.ID})
		}
	}
	for i, turn := range turns {
		// The library leaves an empty content out, and servers require it.
		message := api.ChatCompletionMessage{Role: string(turn.Role), Content: cmp.Or(model.WithoutControl(turn.Content), " ")}
		for j, call := range turn.Calls {
			message.ToolCalls = append(message.ToolCalls, api.ToolCall{
				ID: fmt.Sprintf("c%05d%03d", i, j), Type: api.ToolTypeFunction, Function: api.FunctionCall{Name: call.Name, Arguments: arguments(call.Args)},
			})
			message.Content = "" // or Qwen's templates leave the calls out
		}
		switch {
		case turn.Role != model.Result:
			settle()
			unanswered = message.ToolCalls
		case len(unanswered) > 0:
			message.ToolCallID, unanswered = unanswered[0].ID, unanswered[1:]
		default: // nor does it take a result that has no call
			message.Role = api.ChatMessageRoleUser
		}
		all = append(all, withImages(message, turn.Images))
	}
	settle()
	return all
}

// arguments returns a JSON object whatever the model wrote, since servers parse the calls that are replayed.
func arguments(args json.RawMessage) string {
	var object map[string]any
	decoder := json.NewDecoder(strings.NewReader(string(args)))
	if decoder.UseNumber(); decoder.Decode(&object) != nil || object == nil {
		return "{}"
	}
	text, _ := json.Marshal(model.ValueWithoutControl(object)) // it was decoded
	return string(text)
}

func withImages(message api.ChatCompletionMessage, images [][]byte) api.ChatCompletionMessage {
	for _, image := range images {
		address := "data:" + http.DetectContentType(image) + ";base64," + base64.StdEncoding.EncodeToString(image)
		message.MultiContent = append(message.MultiContent, api.ChatMessagePart{Type: api.ChatMessagePartTypeImageURL, ImageURL: &api.ChatMessageImageURL{URL: address}})
	}
	if len(images) > 0 {
		message.MultiContent, message.Content = append(message.MultiContent, api.ChatMessagePart{Type: api.ChatMessagePartTypeText, Text: message.Content}), ""
	}
	return message
}
