package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func (c *cli) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: c.lang.T("cli.version"), Args: cobra.NoArgs,
		// It works whatever the settings are.
		PersistentPreRun: func(*cobra.Command, []string) {},
		Run:              func(*cobra.Command, []string) { fmt.Println("nod " + version()) },
	}
}

// release is set by the linker in a release or an image, which may be built outside a checkout.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(unknown)"
}
