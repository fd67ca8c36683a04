package when

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/locales"
)

func seed(f *testing.F, tables ...string) {
	for _, row := range rows(strings.Join(tables, "\n")) {
		f.Add(row[0])
	}
}

func FuzzParse(f *testing.F) {
	seed(f, englishTimes, chineseTimes, ranges, repeats, refusals)
	now := local(f, "Europe/Berlin", "03-27 23:50")
	weekly, err := Parse("every weekday 9:30", now)
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, phrase string) {
		check := func(r Reading, err error) {
			if err != nil {
				require.True(t, errors.Is(err, ErrUnknown) || errors.Is(err, ErrImpossible), err)
				return
			}
			require.False(t, r.Time.IsZero())
			require.True(t, r.End.IsZero() || r.End.After(r.Time))
			require.Equal(t, r.Series != nil, r.Repeat != "")
			require.NotContains(t, DescribeReading(r, now, locales.English), "?")
			if r.Series != nil {
				require.True(t, r.Time.After(now))
				next, ok := r.Next(r.Time)
				require.True(t, !ok || next.After(r.Time))
			}
		}
		check(Parse(phrase, now))
		check(Revise(phrase, weekly, now))
	})
}

func FuzzFind(f *testing.F) {
	seed(f, messages, ranges, repeats)
	now := monday(f)
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, span := range Find(text, now) {
			require.True(t, span.Start >= end && span.End > span.Start)
			require.Equal(t, text[span.Start:span.End], span.Text)
			if end = span.End; !span.Unclear {
				_, err := Parse(span.Text, now)
				require.NoError(t, err)
			}
		}
		if span, ok := FindRevision(text, now); ok {
			require.Equal(t, text[span.Start:span.End], span.Text)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	now := monday(b)
	for _, phrase := range []string{"tmrw 3pm", "every weekday 9:30", "农历八月初三 每年提前三天"} {
		b.Run(phrase, func(b *testing.B) {
			for b.Loop() {
				_, err := Parse(phrase, now)
				require.NoError(b, err)
			}
		})
	}
}

func BenchmarkFind(b *testing.B) {
	now := monday(b)
	for _, text := range [][2]string{
		{"english", "Thanks for the notes on the budget. I read them on the train and will call you tomorrow at 3 about the rest. "},
		{"chinese", "预算的说明我在路上看过了，有几个地方还要再商量一下，明天下午三点给你打电话。"},
		{"numbers", "1 2 3 4 5 6 7 8 9 10 11 12 "},
		{"ranges", "from monday to friday until 3 to 4 - "},
		{"weekdays", "周一二三四五六日"},
		{"lunar", "中秋节吃饭，"},
	} {
		for _, size := range []int{1000, 4000} {
			message := string([]rune(strings.Repeat(text[1], size))[:size])
			b.Run(fmt.Sprint(text[0], "/", size), func(b *testing.B) {
				for b.Loop() {
					Find(message, now)
				}
			})
		}
	}
}
