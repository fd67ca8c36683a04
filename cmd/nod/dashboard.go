package main

import "github.com/spf13/cobra"

func (c *cli) dashboardCommand() *cobra.Command { return &cobra.Command{Use: "dashboard"} }
