package plan

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// maxPieces bounds a schema's enum, which would grow with the square of the message.
	maxPieces = 300
	// maxCopied is the longest text, in bytes, that the model is asked to pick a piece from.
	maxCopied = 600
	// maxName is the longest name, in words or Chinese characters.
	maxName = 8
)

// field is one argument as the model is asked for it.
type field struct {
	tools.Param
	// allowed holds the only values that the model may give, if there are such.
	allowed []string
	// required is set where the request surely gives a value. Left free, a small model omits it.
	required bool
}

func (f field) isWritten() bool { return f.Kind == tools.Text && len(f.allowed) == 0 }

// fields returns the arguments to ask the model for, and those that leave it no choice.
func (j *job) fields(spec tools.Spec, examples []tools.Example, rest string) ([]field, values) {
	var fields []field
	settled := values{}
	own := j.phrases().idioms[spec.Name]
	dictated := len(examples) > 0 && !isWritten(spec, examples[0])
	for _, param := range spec.Params {
		shown := len(slices.DeleteFunc(slices.Clone(examples), func(e tools.Example) bool { return !gives(e, param.Name) }))
		f := field{Param: param, allowed: param.Choices, required: 2*shown > len(examples) || own.cued(param.Name, rest)}
		copied := param.Kind == tools.Piece || param.Kind == tools.Text && dictated
		switch {
		case !isFree(param):
			continue
		case param.Kind == tools.Name:
			names, setOff := j.phrases().names(spec, param, words.Clip(rest, maxCopied))
			// A condition is full of words that no example has, and that are no names.
			if f.allowed = own.bounded(param.Name, rest, names); len(f.allowed) == 0 || j.nested && param.Optional && !setOff {
				continue
			}
			f.required = f.required && setOff
		case param.Optional && len(examples) > 0 && !own.cued(param.Name, rest) && (shown == 0 || len(own.cues[param.Name]) > 0):
			continue // a small model fills any field that it is offered
		case param.Kind == tools.Piece && len(rest) > maxCopied:
			settled[param.Name] = rest
			continue
		case copied && len(rest) <= maxCopied:
			// A text that is nothing but the words of a request gives no value.
			if f.allowed = own.bounded(param.Name, rest, pieces(rest, maxCopied, own.saysSomething)); len(f.allowed) == 0 {
				continue
			}
		}
		fields = append(fields, f)
	}
	return fields, settled
}

func gives(example tools.Example, param string) bool {
	return slices.ContainsFunc(example.Values, func(v tools.Value) bool { return v.Param == param })
}

// isWritten reports an example that only describes a text, which the model has to write.
func isWritten(spec tools.Spec, example tools.Example) bool {
	return slices.ContainsFunc(example.Values, func(v tools.Value) bool {
		param, _ := spec.Param(v.Param)
		return v.Start < 0 && param.Kind == tools.Text
	})
}

// pieces returns a text's runs of up to so many words, the longest first.
func pieces(text string, longest int, suits func(string) bool) []words.Span {
	tokens := slices.DeleteFunc(words.Split(text), func(s words.Span) bool { return !s.IsWord() })
	var found []words.Span
	for size := min(longest, len(tokens)); size > 0; size-- {
		for i := 0; i+size <= len(tokens); i++ {
			start, end := tokens[i].Start, tokens[i+size-1].End
			// Ollama's grammars do not escape these reliably.
			if piece := text[start:end]; !strings.ContainsAny(piece, "\"\\\n\t") && suits(piece) {
				found = append(found, words.Span{Text: piece, Start: start, End: end})
			}
		}
	}
	return found
}
