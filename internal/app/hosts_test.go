package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/testserver"
)

const crowdSize = 24

// throughput has each of some people send some messages, and waits for all the answers.
func throughput(b *testing.B, each int, text string, options ...stagetest.Option) {
	var people []string
	for i := range crowdSize {
		people = append(people, fmt.Sprint("person", i))
	}
	r := stagetest.New(b, append(options, func(r *stagetest.Rig) { r.Options.Allow = map[string][]string{stage.Platform: people} })...)
	r.Tell(stage.Direct(people[0], text))
	for b.Loop() {
		want := len(r.Chat.Log()) + each*crowdSize
		for range each {
			for _, person := range people {
				r.Post(stage.Direct(person, text))
			}
		}
		for len(r.Chat.Log()) < want {
			time.Sleep(10 * time.Millisecond)
		}
	}
	for _, post := range r.Chat.Log() {
		require.Contains(b, post.Text, "42")
	}
	b.ReportMetric(float64(b.N*each*crowdSize)/b.Elapsed().Seconds(), "messages/s")
}

// BenchmarkModelHosts sends every message to a model that takes 200 ms.
func BenchmarkModelHosts(b *testing.B) {
	for _, hosts := range []int{1, 4} {
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			var urls []string
			for range hosts {
				host := fakeollama.New()
				b.Cleanup(host.Close)
				host.Respond(func(fakeollama.Request) fakeollama.Answer {
					return fakeollama.Answer{Content: "The answer is 42.", Delay: 200 * time.Millisecond}
				})
				urls = append(urls, host.URL)
			}
			throughput(b, 4, "tell me the answer to everything", stagetest.OpenPlanner, func(r *stagetest.Rig) { r.Options.Settings.Model.URL = strings.Join(urls, ", ") })
		})
	}
}

// BenchmarkStores sends messages that need no model, so the store sets the pace.
func BenchmarkStores(b *testing.B) {
	const each, text = 40, "what is 6 times 7"
	b.Run("bbolt", func(b *testing.B) { throughput(b, each, text) })
	b.Run("postgres", func(b *testing.B) {
		throughput(b, each, text, stagetest.OnPostgres(testserver.Postgres(b).Database(b)))
	})
}
