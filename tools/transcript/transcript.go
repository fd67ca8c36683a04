// Package transcript writes out an attached recording.
package transcript

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/nod/nod/internal/speech"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// New returns the tool. With no client, it says how to set one up.
func New(client *speech.Client) tools.Tool {
	return tools.New(tools.Definition[struct{}, struct{}]{
		Spec: tools.Spec{
			Name: "transcribe_audio", Description: "Write out what is said in the attached recordings.",
			Effect: tools.Read, Hidden: true, Timeout: speech.Wait, Recognizes: recognizes,
		},
		Prepare: tools.AsGiven[struct{}],
		Run: func(ctx context.Context, call tools.Call, _ struct{}) (tools.Result, error) {
			fail := func(text string, err error) (tools.Result, error) {
				return tools.Result{}, &tools.Error{Code: tools.Failed, Text: text, Hint: "there is no transcript", Err: err}
			}
			if client == nil {
				return fail(speech.Unset(call.Lang, call.Admin), nil)
			}
			var texts []string
			for _, file := range recordings(call.Caller) {
				text, err := client.Transcribe(ctx, file.Path)
				if err != nil {
					return tools.Result{}, err
				}
				texts = append(texts, text)
			}
			if len(texts) == 0 {
				return fail(call.Lang.T("transcribe_audio.none"), nil)
			}
			text := strings.Join(texts, "\n\n")
			return tools.Result{Card: text, Outside: true, Data: tools.JSON(map[string]string{"text": text})}, nil
		},
	})
}

func recordings(c tools.Caller) []tools.File {
	return slices.DeleteFunc(slices.Clone(c.Files), func(file tools.File) bool { return !speech.IsAudio(file.Name) })
}

// recognizes takes a message that asks for a transcript and nothing else.
func recognizes(_ context.Context, c tools.Caller, message string) json.RawMessage {
	if len(recordings(c)) == 0 || !words.HasAny(message, locales.Words("transcribe_audio.asking")) {
		return nil
	}
	rest := words.Remove(words.Remove(message, locales.Words("transcribe_audio.asking")), locales.Words("transcribe_audio.around"))
	if len(words.Terms(rest)) > 1 {
		return nil
	}
	return json.RawMessage("{}")
}
