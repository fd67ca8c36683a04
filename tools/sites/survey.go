package sites

import (
	"context"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nod/nod/internal/egress"
)

const (
	sideBySide  = 64
	siteTimeout = 10 * time.Second
	warnWithin  = 14 * day
	day         = 24 * time.Hour
	// badStatus is the error of a site that answers, but with a failure.
	badStatus egress.Kind = "http"
)

// survey is the outcome of one check of a list.
type survey struct {
	CheckedAt  time.Time `json:"checked_at"`
	Up         int       `json:"up"`
	Down       int       `json:"down"`
	NotChecked int       `json:"not_checked"`
	Sites      []site    `json:"sites"`
	skipped
}

type site struct {
	URL string `json:"url"`
	// Up is null for a site that was not checked.
	Up        *bool       `json:"up"`
	Status    int         `json:"status,omitempty"`
	LatencyMS *int64      `json:"latency_ms,omitempty"`
	Error     egress.Kind `json:"error,omitempty"`
	// FailedAt is the host that failed, which a redirect may have led to.
	FailedAt string    `json:"failed_at,omitempty"`
	Expires  time.Time `json:"certificate_expires,omitzero"`
}

func (s service) survey(ctx context.Context, sites list, now time.Time) (survey, error) {
	found := survey{CheckedAt: now.Truncate(time.Second), Sites: make([]site, len(sites.URLs)), skipped: sites.skipped}
	var group errgroup.Group
	group.SetLimit(sideBySide)
	for i, text := range sites.URLs {
		group.Go(func() error {
			address, _ := egress.Parse(text)
			found.Sites[i] = s.visit(ctx, address)
			return ctx.Err() // a check that was cut short says nothing about the site
		})
	}
	if err := group.Wait(); err != nil {
		return survey{}, err
	}
	for _, one := range found.Sites {
		switch {
		case one.Up == nil:
			found.NotChecked++
		case *one.Up:
			found.Up++
		default:
			found.Down++
		}
	}
	return found, nil
}

func (s service) visit(ctx context.Context, address egress.Address) site {
	ctx, cancel := context.WithTimeout(ctx, siteTimeout)
	defer cancel()
	start := time.Now()
	answer, failure := s.client.Probe(ctx, address)
	if failure != nil {
		one := site{URL: address.String(), Error: failure.Kind, FailedAt: failure.Host, Expires: failure.Expires}
		if !failure.Kind.NeverAsked() {
			one.Up = new(false)
		}
		return one
	}
	one := site{URL: address.String(), Status: answer.Status, LatencyMS: new(time.Since(start).Milliseconds()), Expires: answer.Expires}
	if one.Up = new(answer.Status < http.StatusBadRequest || one.turnsAway()); !*one.Up {
		one.Error = badStatus
	}
	return one
}

// turnsAway reports a site that works, but wants a login or keeps robots out.
func (s site) turnsAway() bool {
	return slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests}, s.Status)
}

func (s site) expiring(now time.Time) bool {
	return !s.Expires.IsZero() && s.Expires.Sub(now) < warnWithin
}

// state is how a site stands, the most urgent first.
type state int

const (
	down state = iota
	unchecked
	warned
	fine
)

func (s site) state(now time.Time) state {
	switch {
	case s.Up == nil:
		return unchecked
	case !*s.Up:
		return down
	case s.expiring(now) || s.turnsAway():
		return warned
	}
	return fine
}

// byUrgency returns the sites with the problems first, and otherwise as they were listed.
func (f survey) byUrgency() []site {
	sorted := slices.Clone(f.Sites)
	slices.SortStableFunc(sorted, func(a, b site) int { return int(a.state(f.CheckedAt) - b.state(f.CheckedAt)) })
	return sorted
}
