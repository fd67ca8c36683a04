package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

func (c *cli) whenCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "when PHRASE", Short: c.lang.T("cli.when"), Args: cobra.MinimumNArgs(1)}
	asJSON := cmd.Flags().Bool("json", false, c.lang.T("cli.flag.json"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		phrase, now := strings.Join(args, " "), c.clock.Now().In(c.settings.Zone())
		reading, err := when.Parse(phrase, now)
		if err != nil {
			key := "when.unknown"
			if errors.Is(err, when.ErrImpossible) {
				key = "when.impossible"
			}
			return locales.Fail(err, key, "Phrase", words.Clip(phrase, 80))
		}
		if !*asJSON {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), when.DescribeReading(reading, now, c.lang))
			return err
		}
		return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
			Time   string `json:"time"`
			Repeat string `json:"repeat"`
		}{occurrence(reading, now).Format(time.RFC3339), reading.Repeat})
	}
	return cmd
}

// occurrence is when a reminder would come or, for a range of days, its start.
func occurrence(r when.Reading, now time.Time) time.Time {
	if !r.End.After(r.Time.AddDate(0, 0, 1)) {
		return r.Moment(now)
	}
	return r.Time
}
