package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/clipperhouse/displaywidth"
	"github.com/spf13/cobra"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/eval"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/locales"
)

func (c *cli) ownCases() string { return filepath.Join(c.settings.DataDir, "evals") }

func (c *cli) evalAddCommand() *cobra.Command {
	return &cobra.Command{
		Use: "add [NUMBER]", Short: c.lang.T("eval.add.short"), Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.addCase(cmd.Context(), args) },
	}
}

func (c *cli) addCase(ctx context.Context, args []string) error {
	opened, err := c.await(ctx, app.Options{Adapters: []bot.Adapter{}, NoSchedules: true})
	if err != nil {
		return err
	}
	runs, err := agent.NewReader(opened.Store, opened.Tools).Runs(ctx, record.Query{Owner: "owner"})
	zone, zoneErr := time.LoadLocation(cmp.Or(c.settings.Timezone, "Local"))
	if err = errors.Join(err, zoneErr, opened.Close()); err != nil {
		return err
	}
	disliked := eval.Disliked(runs)
	if len(args) == 0 {
		c.listDisliked(disliked, zone)
		return nil
	}
	number, err := strconv.Atoi(args[0])
	if err != nil || number < 1 || number > len(disliked) {
		return usageError{locales.Fail(err, "eval.add.no_such", "Value", args[0])}
	}
	name, text := eval.Draft(c.lang, disliked[number-1], runs, zone)
	path := filepath.Join(c.ownCases(), name+".yaml")
	if err := writeNew(path, c.redact(text)); errors.Is(err, fs.ErrExist) {
		return locales.Fail(err, "eval.add.exists", "Path", path)
	} else if err != nil {
		return locales.Fail(err, "eval.unwritable", "Path", path, "Cause", err.Error())
	}
	fmt.Println(c.lang.T("eval.add.done", "Path", path, "Name", name))
	return nil
}

func (c *cli) listDisliked(runs []record.Run, zone *time.Location) {
	if len(runs) == 0 {
		fmt.Println(c.lang.T("eval.add.none"))
		return
	}
	short := func(text string) string {
		return displaywidth.TruncateString(strings.Join(strings.Fields(c.redact(text)), " "), 75, "…")
	}
	for i, run := range runs {
		fmt.Printf("%2d. %s  %s\n    👎 %s\n", i+1, run.At.In(zone).Format("2006-01-02 15:04"), short(run.Text), short(run.Reply))
	}
	fmt.Println(c.lang.T("eval.add.choose"))
}

func writeNew(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
