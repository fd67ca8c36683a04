// Package filter keeps the owner's banned words, and secrets, out of what goes in and out.
package filter

// Filter holds the rules.
type Filter struct{}
