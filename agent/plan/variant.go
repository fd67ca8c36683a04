package plan

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

// Prompts replace system prompts, by a name such as "talk", or "talk.zh" for one language.
type Prompts map[string]string

var promptNames = []string{"talk", "open", "copy", "write"}

// ReadPrompts reads a YAML file of Prompts. An empty path gives none.
func ReadPrompts(path string) (Prompts, error) { return readPrompts(path, "variant.", "model.prompts") }

// ReadVariantPrompts is ReadPrompts for a variant, whose setting its errors name.
func ReadVariantPrompts(path, setting string) (Prompts, error) {
	return readPrompts(path, "split.", setting)
}

func readPrompts(path, texts, setting string) (Prompts, error) {
	if path == "" {
		return nil, nil
	}
	var prompts Prompts
	data, err := os.ReadFile(path)
	if err == nil {
		err = yaml.Unmarshal(data, &prompts)
	}
	if err != nil {
		return nil, locales.Fail(err, texts+"unreadable", "Setting", setting, "Path", path, "Cause", err.Error())
	}
	for _, key := range slices.Sorted(maps.Keys(prompts)) {
		name, lang, ofOne := strings.Cut(key, ".")
		if !slices.Contains(promptNames, name) || ofOne && !slices.Contains(locales.All(), locales.Lang(lang)) {
			return nil, locales.Fail(nil, texts+"unknown", "Setting", setting, "Path", path, "Name", key, "Known", strings.Join(promptNames, ", "))
		}
		if prompts[key] = strings.TrimSpace(prompts[key]); prompts[key] == "" {
			return nil, locales.Fail(nil, texts+"empty", "Setting", setting, "Path", path, "Name", key)
		}
	}
	return prompts, nil
}

// system returns the owner's wording of a system prompt, or else the usual one.
func (j *job) system(name, usual string) string {
	prompts := j.prompts
	if j.variant != nil {
		prompts = j.variant.Prompts
	}
	return cmp.Or(prompts[name+"."+string(j.Lang)], prompts[name], usual)
}

// Variant takes the place of the chat model, unless Chat is empty, and of the owner's prompts.
type Variant struct {
	Name, Chat string
	Prompts    Prompts
}

// Split gives a Share of the conversations, in percent, to B and the rest to A.
type Split struct {
	A, B  Variant
	Share int
}

// VariantOf names a conversation's variant, or returns "" without a split. Raising the share only moves conversations from A to B.
func (p *Planner) VariantOf(conversation string) string {
	if p == nil || p.split == nil {
		return ""
	}
	if sum := sha256.Sum256([]byte(conversation)); int(binary.BigEndian.Uint64(sum[:])%100) < p.split.Share {
		return p.split.B.Name
	}
	return p.split.A.Name
}

type variantKey struct{}

func variantIn(ctx context.Context) *Variant {
	variant, _ := ctx.Value(variantKey{}).(*Variant)
	return variant
}

// As returns a context whose plans and model calls are a variant's. A name that is no variant's any more changes nothing.
func (p *Planner) As(ctx context.Context, name string) context.Context {
	if p == nil || p.split == nil {
		return ctx
	}
	for _, variant := range []*Variant{&p.split.A, &p.split.B} {
		if variant.Name == name {
			return context.WithValue(ctx, variantKey{}, variant)
		}
	}
	return ctx
}

// ProbeVariants is Probe for each variant that has a share.
func (p *Planner) ProbeVariants(ctx context.Context) (err error) {
	if p.split != nil && p.split.Share < 100 {
		_, err = p.Probe(p.As(ctx, p.split.A.Name))
	}
	if p.split != nil && p.split.Share > 0 {
		_, other := p.Probe(p.As(ctx, p.split.B.Name))
		err = errors.Join(err, other)
	}
	return err
}

// Varied returns a model whose chat model is that of a context's variant. One that was named for the work, such as a role's or the small one, stays.
func Varied(m model.Model) model.Model { return varied{m} }

type varied struct{ model.Model }

func (varied) named(ctx context.Context) context.Context {
	if variant := variantIn(ctx); variant != nil && model.NameIn(ctx) == "" {
		return model.Named(ctx, variant.Chat)
	}
	return ctx
}

func (v varied) Chat(ctx context.Context, request model.Request) (model.Reply, error) {
	return v.Model.Chat(v.named(ctx), request)
}

func (v varied) Chatter(ctx context.Context) (model.Info, error) {
	return v.Model.Chatter(v.named(ctx))
}
