package ollama

import (
	"context"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"
	ollamamodel "github.com/ollama/ollama/types/model"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

// Installed returns the names of the server's chat models and of its embedding models. One that it cannot describe is left out.
func (c *Client) Installed(ctx context.Context) (chat, embed []string, _ error) {
	quick, cancel := context.WithTimeout(ctx, model.QuickWait)
	defer cancel()
	list, err := c.api.List(quick)
	if err != nil {
		return nil, nil, c.explain(ctx, "", err)
	}
	for _, listed := range list.Models {
		name := strings.TrimSuffix(listed.Name, ":latest")
		switch shown, err := c.api.Show(quick, &api.ShowRequest{Model: listed.Name}); {
		case err != nil:
		case slices.Contains(shown.Capabilities, ollamamodel.CapabilityEmbedding):
			embed = append(embed, name)
		case slices.Contains(shown.Capabilities, ollamamodel.CapabilityCompletion):
			chat = append(chat, name)
		}
	}
	return chat, embed, ctx.Err()
}

// Pull has the server download a model, and tells progress the bytes of all its parts that are known so far.
func (c *Client) Pull(ctx context.Context, name string, progress func(done, total int64)) error {
	parts, finished := map[string]api.ProgressResponse{}, false
	err := c.api.Pull(ctx, &api.PullRequest{Model: name}, func(p api.ProgressResponse) error {
		if finished = p.Status == "success"; p.Total > 0 {
			parts[p.Digest] = p
			var done, total int64
			for _, part := range parts {
				done, total = done+part.Completed, total+part.Total
			}
			progress(done, total)
		}
		return nil
	})
	if err == nil && !finished {
		err = errUnfinished
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return locales.Fail(err, "setup.pull_failed", "Name", name, "Cause", err.Error())
	}
	return nil
}
