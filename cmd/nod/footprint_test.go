//go:build linux

package main_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store/bolt"
)

// BenchmarkFootprint starts `nod serve` on stores of two sizes. It is ready once it serves a page that reads the store,
// and has answered once Telegram has its reply to a waiting command.
func BenchmarkFootprint(b *testing.B) {
	const idle = 5 * time.Second
	for _, events := range []int{100, 1_000_000} {
		b.Run(fmt.Sprint(events), func(b *testing.B) {
			h := newHome(b)
			s, err := bolt.Open(h.data("nod.db"), &clock.Clock{})
			require.NoError(b, err)
			stagetest.Fill(b, s, &clock.Clock{}, events/2)
			require.NoError(b, s.Close())
			free, err := net.Listen("tcp", "127.0.0.1:0")
			require.NoError(b, err)
			require.NoError(b, free.Close())
			h.env["NOD_DASHBOARD_LISTEN"] = free.Addr().String()
			telegram := h.telegram()
			h.pipe("/ping\n", "chat") // the router's cache is made once for each model

			var ready, answered time.Duration
			var p *process
			for b.Loop() {
				if p != nil {
					p.signal(syscall.SIGTERM)
				}
				before := len(telegram.posts())
				require.NoError(b, telegram.say("/ping"))
				began := time.Now()
				p = telegram.launch(h)
				for !serves("http://" + free.Addr().String() + "/login") {
					time.Sleep(time.Millisecond)
				}
				for ready += time.Since(began); len(telegram.posts()) == before; {
					time.Sleep(time.Millisecond)
				}
				answered += time.Since(began)
			}
			time.Sleep(idle)
			b.ReportMetric(ready.Seconds()*1000/float64(b.N), "ms-ready")
			b.ReportMetric(answered.Seconds()*1000/float64(b.N), "ms-answered")
			status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
			require.NoError(b, err)
			for field, unit := range map[string]string{"RssAnon": "MB-private", "VmRSS": "MB-resident"} {
				kilobytes, _ := strconv.ParseFloat(regexp.MustCompile(field + `:\s*(\d+)`).FindStringSubmatch(string(status))[1], 64)
				b.ReportMetric(kilobytes/1024, unit)
			}
		})
	}
}

func serves(address string) bool {
	response, err := http.Get(address)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}
