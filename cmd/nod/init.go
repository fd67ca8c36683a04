package main

import "github.com/spf13/cobra"

func (c *cli) initCommand() *cobra.Command { return &cobra.Command{Use: "init"} }
