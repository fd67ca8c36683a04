package app

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

// ollama checks the servers that some model is on, the models on those that answer, and where prompts go.
func (e examiner) ollama(ctx context.Context) []Finding {
	servers, err := newServers(e.Settings)
	if err != nil {
		return []Finding{e.verdict("ollama", "", err)}
	}
	names := modelNames(e.Settings)
	// The two are asked side by side, so that a silent one does not use up the other's time.
	var own, compatible []Finding
	var asking sync.WaitGroup
	if slices.ContainsFunc(names, func(name string) bool { return !isOpenAI(name) }) {
		asking.Go(func() { own = e.ollamaHosts(ctx) })
	}
	if at := slices.IndexFunc(names, isOpenAI); at >= 0 {
		if compatible = []Finding{e.openAIServer(ctx, servers, names[at])}; compatible[0].Level != Trouble {
			compatible = append(compatible, e.modelsOn(ctx, servers, true)...)
		}
	}
	asking.Wait()
	return slices.Concat(own, compatible, e.privacy())
}

// ollamaHosts checks each host and its models. Vectors are only comparable if all have the same embedding model.
func (e examiner) ollamaHosts(ctx context.Context) []Finding {
	hosts := e.Model.Hosts()
	found, embedders := make([][]Finding, len(hosts)), make([]string, len(hosts))
	var asking sync.WaitGroup
	for i, host := range hosts {
		asking.Go(func() {
			e := e
			e.Model.URL = host
			found[i] = []Finding{e.ollamaServer(ctx)}
			if servers, err := newServers(e.Settings); err == nil && found[i][0].Level != Trouble {
				info, _ := servers.Embedder(ctx)
				found[i], embedders[i] = append(found[i], e.modelsOn(ctx, servers, false)...), info.ID
			}
			if len(hosts) > 1 {
				found[i][0].Part = e.lang.T("doctor.heading", "Part", e.lang.T("doctor.part.ollama")+" "+withoutLogin(host))
			}
		})
	}
	if asking.Wait(); len(distinct(embedders...)) > 1 {
		found = append(found, []Finding{e.finding(Trouble, "embed", e.lang.T("scale.embedders_differ", "Name", e.Model.Embed))})
	}
	return slices.Concat(found...)
}

func (e examiner) ollamaServer(ctx context.Context) Finding {
	client, err := newOllama(e.Settings)
	if err != nil {
		return e.verdict("ollama", "", err)
	}
	version, err := client.Version(ctx)
	err = e.orUnreachable("", err)
	server := e.verdict("ollama", e.lang.T("doctor.version", "Version", version), err)
	if failure, ok := errors.AsType[*locales.Error](err); ok && failure.Key == "model.unreachable" && isDockerTrap(e.Model.URL) {
		server.Text += "\n" + e.lang.T("model.docker_hint")
	}
	return server
}

// openAIServer asks for one of its models, since the API has no route that every server answers.
func (e examiner) openAIServer(ctx context.Context, m model.Model, name string) Finding {
	_, err := e.describe(ctx, m, name)
	if !errors.Is(err, model.ErrUnreachable) { // the model's own line has any other fault
		err = nil
	}
	return e.verdict("openai", withoutLogin(e.OpenAI.URL), err)
}

func (e examiner) describe(ctx context.Context, m model.Model, name string) (info model.Info, err error) {
	if name == e.Model.Embed && name != e.Model.Chat {
		info, err = m.Embedder(ctx)
	} else {
		info, err = m.Chatter(model.Named(ctx, name))
	}
	return info, e.orUnreachable(name, err)
}

// orUnreachable words the silence of a model's server that let the whole check run out of time.
func (e examiner) orUnreachable(name string, err error) error {
	if !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if err = errors.Join(model.ErrUnreachable, err); isOpenAI(name) {
		return locales.Fail(err, "model.openai.unreachable", "URL", withoutLogin(e.OpenAI.URL))
	}
	return locales.Fail(err, "model.unreachable", "URL", withoutLogin(e.Model.Hosts()[0]))
}

func withoutLogin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}

// isDockerTrap reports an address that fails from a container although Ollama runs on the host.
func isDockerTrap(modelURL string) bool {
	address, err := url.Parse(modelURL)
	if err != nil {
		return false
	}
	host := strings.ToLower(address.Hostname())
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || ip.IsUnspecified() || host == "localhost" || host == "host.docker.internal"
}

// models checks the chat model and the embedding model, side by side.
func (e examiner) models(ctx context.Context, m model.Model) []Finding {
	embedding := make(chan Finding, 1)
	go func() { embedding <- e.embedModel(ctx, m) }()
	return []Finding{e.chatModel(ctx, m, "chat", e.Model.Chat), <-embedding}
}

// modelsOn checks the models on one of the two servers. The small one and that for photos have checks of their own.
func (e examiner) modelsOn(ctx context.Context, m model.Model, openAI bool) (all []Finding) {
	on := func(name string) bool { return name != "" && isOpenAI(name) == openAI }
	if on(e.Model.Chat) {
		all = append(all, e.chatModel(ctx, m, "chat", e.Model.Chat))
	}
	if on(e.Model.Embed) {
		all = append(all, e.embedModel(ctx, m))
	}
	if on(e.Model.Fallback) {
		all = append(all, e.fallbackModel(ctx, m))
	}
	for _, name := range otherChatModels(e.Settings) {
		if on(name) && name != e.Model.Chat && name != e.Model.Fallback {
			all = append(all, e.chatModel(ctx, m, "other_model", name))
		}
	}
	return all
}

func (e examiner) chatModel(ctx context.Context, m model.Model, part, name string) Finding {
	if name != e.Model.Chat {
		ctx = model.Named(ctx, name)
	}
	info, err := m.Chatter(ctx)
	if err == nil && !info.Tools && plan.Mode(e.Model.Planner) == plan.Open {
		err = locales.Fail(nil, "model.lacks.tools", "Name", name)
	}
	return e.verdict(part, name, e.orUnreachable(name, err))
}

func (e examiner) embedModel(ctx context.Context, m model.Model) Finding {
	_, err := m.Embedder(ctx)
	return e.verdict("embed", e.Model.Embed, e.orUnreachable(e.Model.Embed, err))
}

func (e examiner) fallbackModel(ctx context.Context, m model.Model) Finding {
	name := e.Model.Fallback
	if name == e.Model.Chat {
		return e.finding(Doubt, "fallback", e.lang.T("model.fallback_same"))
	}
	found := e.chatModel(ctx, m, "fallback", name)
	if found.Level == Fine && isOpenAI(name) == isOpenAI(e.Model.Chat) {
		found.Text = e.lang.T("model.fallback_shared", "Name", name)
	}
	return found
}

// privacy says which models' prompts leave the machine. With Ollama alone, on this machine, that goes without saying.
func (e examiner) privacy() (all []Finding) {
	names := modelNames(e.Settings)
	for i, address := range append([]string{e.OpenAI.URL}, e.Model.Hosts()...) {
		parsed, err := url.Parse(address)
		there := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isOpenAI(name) != (i == 0) })
		if err != nil || address == "" || len(there) == 0 || model.IsHere(address) || isDockerTrap(address) {
			continue
		}
		level, text := Doubt, e.lang.T("model.leaves", "Host", parsed.Hostname(), "Names", strings.Join(there, ", "))
		if len(there) == 1 && there[0] == e.Model.Fallback && there[0] != e.Model.Chat {
			text = e.lang.T("model.leaves_on_failure", "Host", parsed.Hostname())
		}
		if model.IsLocal(parsed.Hostname()) {
			level = Off
		} else if i == 0 && parsed.Scheme == "http" {
			text += "\n" + e.lang.T("model.in_the_clear")
		}
		all = append(all, e.finding(level, "privacy", text))
	}
	if len(all) == 0 && e.OpenAI.URL != "" && slices.ContainsFunc(names, isOpenAI) {
		all = append(all, e.finding(Fine, "privacy", e.lang.T("model.stays")))
	}
	return all
}
