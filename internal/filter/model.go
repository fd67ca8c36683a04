package filter

import (
	"context"
	"slices"

	"github.com/nod/nod/internal/model"
)

// Model returns m with no secret in what it reads, and none of the owner's words in a prompt's turns or in a growing answer.
// A whole answer is left as it is, since it may be a tool's arguments: it is masked where it is shown.
func (f *Filter) Model(m model.Model) model.Model { return screenedModel{m, f} }

type screenedModel struct {
	model.Model
	filter *Filter
}

func (s screenedModel) Chat(ctx context.Context, r model.Request) (model.Reply, error) {
	f := s.filter
	r.Messages, r.Tools, r.Format = slices.Clone(r.Messages), slices.Clone(r.Tools), JSON(r.Format, f.Hide)
	for i := range r.Messages {
		m := &r.Messages[i]
		if m.Role == model.System { // a banned word may be one that Nod's instructions need
			m.Content = f.Hide(m.Content)
		} else {
			m.Content = f.Mask(m.Content)
		}
		m.Calls = slices.Clone(m.Calls)
		for j := range m.Calls {
			m.Calls[j].Args = JSON(m.Calls[j].Args, f.Mask)
		}
	}
	for i := range r.Tools {
		r.Tools[i].Description, r.Tools[i].Schema = f.Hide(r.Tools[i].Description), JSON(r.Tools[i].Schema, f.Hide)
	}
	if hear := r.OnText; hear != nil {
		r.OnText = func(soFar string) { hear(f.MaskDraft(soFar)) }
	}
	return s.Model.Chat(ctx, r)
}

// Embed leaves the owner's words in: vectors are kept by their text, and would outlast a change of the words.
func (s screenedModel) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	hidden := make([]string, len(texts))
	for i, text := range texts {
		hidden[i] = s.filter.Hide(text)
	}
	return s.Model.Embed(ctx, hidden)
}
