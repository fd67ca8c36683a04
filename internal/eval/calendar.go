package eval

import (
	"context"
	"time"
)

func (p *play) fillCalendar(ctx context.Context, turn Turn) error {
	for name, zone := range turn.People {
		if err := p.Meet(ctx, name, zone); err != nil {
			return err
		}
	}
	if turn.Channel {
		return p.Book(ctx, "team", turn.Events...)
	}
	return p.Book(ctx, "", turn.Events...)
}

func (p *play) judgeCalendar(ctx context.Context, start time.Time, end End) error {
	events, err := p.Events(ctx, start, start.AddDate(0, 0, 21))
	var got []string
	for _, e := range events {
		got = append(got, columns(e.Start.Format(minute), e.End.Format("15:04"), e.Title))
	}
	p.judgeList("events", end.Events, got)
	return err
}
