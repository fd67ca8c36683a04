package calendar

import (
	"context"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/nod/nod/tools"
)

// feed is iCalendar text at an address, and feedFile the same in a file.
type (
	feed     struct{ link *link }
	feedFile string
)

func (feed) readOnly() bool     { return true }
func (feedFile) readOnly() bool { return true }

func (feed) write(context.Context, *object) ([]tools.Write, error) { return nil, &NotSent{ErrReadOnly} }
func (feedFile) write(context.Context, *object) ([]tools.Write, error) {
	return nil, &NotSent{ErrReadOnly}
}

func (f feed) read(ctx context.Context, _, _ time.Time) (*File, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.link.address.String(), nil)
	if err != nil {
		return nil, ErrNotCalendar
	}
	response, err := f.link.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return parseAll(response.Body)
}

func (f feedFile) read(context.Context, time.Time, time.Time) (*File, error) {
	file, err := os.Open(string(f))
	if err != nil {
		return nil, ErrNotCalendar // the name may be a mistyped address, with its secret
	}
	defer file.Close()
	return parseAll(file)
}

func parseAll(r io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}
