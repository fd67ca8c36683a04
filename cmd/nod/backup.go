package main

import "github.com/spf13/cobra"

func (c *cli) backupCommand() *cobra.Command { return &cobra.Command{Use: "backup"} }
