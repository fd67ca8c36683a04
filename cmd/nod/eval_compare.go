package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/eval"
	"github.com/nod/nod/locales"
)

func (c *cli) evalCompareCommand() *cobra.Command {
	return &cobra.Command{
		Use: "compare A.json B.json", Short: c.lang.T("eval.compare"), Args: cobra.MinimumNArgs(2),
		RunE: func(_ *cobra.Command, paths []string) error {
			var all eval.Results
			for _, path := range paths {
				results, err := eval.ReadResults(path)
				if err != nil {
					return usageError{err}
				}
				for _, result := range results {
					result.Variant = strings.TrimSpace(strings.TrimSuffix(filepath.Base(path), ".json") + " " + result.Variant)
					all = append(all, result)
				}
			}
			fmt.Print(all.Table(c.lang))
			return nil
		},
	}
}

// variants returns the ways in which the flags ask for the cases to be played.
func (e *evaluation) variants() ([]eval.Variant, error) {
	own := eval.Variant{Name: e.settings.Model.Chat, Settings: e.settings, Replay: e.replay}
	all := []eval.Variant{own}
	if e.planners {
		all = nil
		for _, planner := range []string{"guided", "open", "auto"} {
			v := own
			v.Name, v.Settings.Model.Planner = planner, planner
			all = append(all, v)
		}
	}
	if len(e.against) > 0 {
		settings, err := e.changed(e.against)
		if err != nil {
			return nil, usageError{err}
		}
		all = append(all, eval.Variant{Name: strings.ReplaceAll(strings.Join(e.against, " "), "model.", ""), Settings: settings, Replay: e.replay})
	}
	return all, nil
}

// changed reads the settings again with some KEY=VALUE pairs, as if the environment held them.
func (e *evaluation) changed(pairs []string) (configs.Settings, error) {
	keys, environ := []string{"run.plans"}, os.Environ()
	for _, field := range reflect.VisibleFields(reflect.TypeFor[configs.Model]()) {
		if key := field.Tag.Get("yaml"); key != "-" && key != "" {
			keys = append(keys, "model."+key)
		}
	}
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		if key = strings.ToLower(strings.TrimSpace(key)); !slices.Contains(keys, key) || strings.TrimSpace(value) == "" {
			return configs.Settings{}, locales.Fail(nil, "eval.bad_against", "Value", pair, "Keys", strings.Join(keys, ", "))
		}
		environ = append(environ, "NOD_"+strings.ToUpper(strings.ReplaceAll(key, ".", "_"))+"="+value)
	}
	return configs.Load(e.configPath, environ)
}
