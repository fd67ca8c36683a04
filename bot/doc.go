// Package bot stands between the platforms and the agent: people, access, commands, taps and the outbox.
package bot
