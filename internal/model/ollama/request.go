package ollama

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ollama/ollama/api"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

// defaultMaxTokens stands in for Ollama's own limit, which is ten windows.
const defaultMaxTokens = 1024

// fixedRequest holds what every chat request carries, since a change of num_ctx or shift
// reloads the model. Left on, truncate and shift drop parts of a prompt in silence.
func (c *Client) fixedRequest(info model.Info) *api.ChatRequest {
	return &api.ChatRequest{
		Model:     info.Name,
		KeepAlive: c.keepAlive,
		Options:   map[string]any{"num_ctx": info.Window, "num_predict": defaultMaxTokens},
		Think:     &api.ThinkValue{Value: false},
		Truncate:  new(false),
		Shift:     new(false),
	}
}

func (c *Client) chatRequest(info model.Info, r model.Request) (*api.ChatRequest, error) {
	switch {
	case len(r.Messages) == 0:
		return nil, errors.New("the request has no messages")
	case len(r.Tools) > 0 && len(r.Format) > 0:
		return nil, errors.New("the request has both tools and a format")
	case len(r.Format) > 0 && !json.Valid(r.Format):
		return nil, errors.New("the format is not JSON")
	case len(r.Tools) > 0 && !info.Tools:
		return nil, locales.Fail(model.ErrUnsupported, "model.lacks.tools", "Name", info.Name)
	case !info.Vision && len(r.Messages[len(r.Messages)-1].Images) > 0: // older servers drop them without complaint
		return nil, locales.Fail(model.ErrUnsupported, "model.lacks.vision", "Name", info.Name)
	}
	request := c.fixedRequest(info)
	request.Options["num_predict"] = cmp.Or(max(r.MaxTokens, 0), defaultMaxTokens)
	request.Options["temperature"] = r.Temperature
	request.Format = model.SpellOutDigits(r.Format)
	for _, tool := range r.Tools {
		function := api.ToolFunction{Name: tool.Name, Description: model.WithoutControl(tool.Description)}
		if err := decodeObject(tool.Schema, &function.Parameters); err != nil {
			return nil, fmt.Errorf("schema of %s: %w", tool.Name, err)
		}
		function.Parameters.Type = "object"
		function.Parameters.Properties = cmp.Or(function.Parameters.Properties, api.NewToolPropertiesMap())
		request.Tools = append(request.Tools, api.Tool{Type: "function", Function: function})
	}
	var err error
	request.Messages, err = messages(r.Messages)
	return request, err
}

// messages numbers the calls by position, so that a replayed prompt stays the same.
func messages(turns []model.Message) ([]api.Message, error) {
	var all []api.Message
	var unanswered []api.ToolCall
	for i, turn := range turns {
		message := api.Message{Role: string(turn.Role), Content: model.WithoutControl(turn.Content), ToolName: turn.Tool}
		for _, image := range turn.Images {
			message.Images = append(message.Images, image)
		}
		for j, call := range turn.Calls {
			args := api.NewToolCallFunctionArguments()
			if err := decodeObject(call.Args, &args); err != nil {
				return nil, fmt.Errorf("arguments of %s: %w", call.Name, err)
			}
			for name, value := range args.ToMap() {
				args.Set(name, model.ValueWithoutControl(value))
			}
			message.ToolCalls = append(message.ToolCalls, api.ToolCall{
				ID:       fmt.Sprintf("call_%d_%d", i, j),
				Function: api.ToolCallFunction{Index: j, Name: call.Name, Arguments: args},
			})
		}
		if len(turn.Calls) > 0 {
			message.Content = "" // or Qwen's templates leave the calls out
			unanswered = message.ToolCalls
		}
		if turn.Role == model.Result && len(unanswered) > 0 {
			message.ToolCallID, message.ToolName = unanswered[0].ID, cmp.Or(turn.Tool, unanswered[0].Function.Name)
			unanswered = unanswered[1:]
		}
		all = append(all, message)
	}
	return all, nil
}

// decodeObject takes nothing and null for an empty object.
func decodeObject(data json.RawMessage, into any) error {
	if text := strings.TrimSpace(string(data)); text == "" || text == "null" {
		return nil
	}
	return json.Unmarshal(data, into)
}
