// Package picture shows photos to a vision model.
package picture

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// maxPictures is a whole album.
const maxPictures = 10

type args struct {
	Question string `json:"question,omitempty" kind:"message" help:"what to find out; a description if empty"`
}

type looker struct {
	model model.Model
	name  string
}

// New returns the tool. It asks the model of this name, or else the chat model.
func New(m model.Model, name string) tools.Tool {
	l := looker{m, name}
	return tools.New(tools.Definition[args, args]{
		Spec: tools.Spec{
			Name: "look_at_picture", Description: "Describe the attached pictures, or answer a question about them.",
			Effect: tools.Read, Hidden: true, Timeout: 5 * time.Minute, Opens: isPicture,
			OpensFor: func(_, caption string) bool { return words.HasAny(caption, locales.Words("look_at_picture.pointing")) },
		},
		Prepare: l.prepare,
		Run:     l.look,
	})
}

func failure(text string, cause error) error {
	return &tools.Error{Code: tools.Failed, Text: text, Hint: "the picture cannot be looked at", Err: cause}
}

// prepare finds a missing model without waiting in line for one.
func (l looker) prepare(ctx context.Context, call tools.Call, a args) (args, error) {
	info, err := l.model.Chatter(model.Named(ctx, l.name))
	switch {
	case err == nil && info.Vision:
		return args{cmp.Or(a.Question, call.Message)}, nil
	case err != nil && (call.Admin || !errors.Is(err, model.ErrMissing)):
		return a, err
	case !call.Admin:
		return a, failure(call.Lang.T("look_at_picture.unset.others"), nil)
	case l.name != "":
		return a, failure(call.Lang.T("model.lacks.vision", "Name", l.name), nil)
	}
	return a, failure(call.Lang.T("look_at_picture.unset.owner"), nil)
}

func (l looker) look(ctx context.Context, call tools.Call, a args) (tools.Result, error) {
	var images [][]byte
	for _, file := range call.Files {
		if !isPicture(file.Name) {
			continue
		}
		if len(images) == maxPictures {
			return tools.Result{}, failure(call.Lang.T("look_at_picture.too_many", "Limit", maxPictures), nil)
		}
		image, err := load(file)
		if err != nil {
			text, _ := call.Lang.Explain(err)
			return tools.Result{}, failure(text, err)
		}
		images = append(images, image)
	}
	if len(images) == 0 {
		return tools.Result{}, failure(call.Lang.T("look_at_picture.none"), nil)
	}
	answer, err := call.Model.Ask(model.Named(ctx, l.name), tools.Question{
		Instruction: call.Lang.T("look_at_picture.instruction"), Images: images,
		Text: cmp.Or(strings.TrimSpace(a.Question), call.Lang.T("look_at_picture.describe")),
	})
	if errors.Is(err, model.ErrTooLong) {
		err = failure(call.Lang.T("look_at_picture.no_room"), err)
	}
	if err != nil {
		return tools.Result{}, err
	}
	return tools.Result{Card: answer, Markdown: true, Outside: true, Data: tools.JSON(map[string]string{"answer": answer})}, nil
}
