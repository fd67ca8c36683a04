package app

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"strings"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/locales"
)

func (e examiner) ollama(ctx context.Context) []Finding {
	client, err := newOllama(e.Settings)
	if err != nil {
		return []Finding{e.verdict("ollama", "", err)}
	}
	version, err := client.Version(ctx)
	err = e.orUnreachable(err)
	server := e.verdict("ollama", e.lang.T("doctor.version", "Version", version), err)
	if failure, ok := errors.AsType[*locales.Error](err); ok && failure.Key == "model.unreachable" && isDockerTrap(e.Model.URL) {
		server.Text += "\n" + e.lang.T("model.docker_hint")
	}
	if err != nil {
		return []Finding{server}
	}
	return append([]Finding{server}, e.models(ctx, client)...)
}

// orUnreachable words the silence of a server that let the whole check run out of time.
func (e examiner) orUnreachable(err error) error {
	address, badURL := url.Parse(e.Model.URL)
	if badURL != nil || !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	address.User = nil
	return locales.Fail(err, "model.unreachable", "URL", address.String())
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

func (e examiner) models(ctx context.Context, client *ollama.Client) []Finding {
	chat, chatErr := client.Chatter(ctx)
	if chatErr == nil && !chat.Tools && plan.Mode(e.Model.Planner) == plan.Open {
		chatErr = locales.Fail(nil, "model.lacks.tools", "Name", e.Model.Chat)
	}
	_, embedErr := client.Embedder(ctx)
	return []Finding{e.verdict("chat", e.Model.Chat, e.orUnreachable(chatErr)), e.verdict("embed", e.Model.Embed, e.orUnreachable(embedErr))}
}
