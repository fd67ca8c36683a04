package lazy

import (
	"regexp"
	"testing"
)

// Regexp is a regexp.Regexp that is compiled only while it is in use. Nod has hundreds.
type Regexp struct {
	expression string
	compiled   Value[regexp.Regexp]
}

// Compile is regexp.MustCompile, put off until the first use. Under test it checks the expression at once.
func Compile(expression string) *Regexp {
	r := &Regexp{expression: expression}
	if testing.Testing() {
		r.compiled.held.Store(regexp.MustCompile(expression))
	}
	return r
}

// Get returns the compiled expression.
func (r *Regexp) Get() *regexp.Regexp {
	return r.compiled.Get(func() *regexp.Regexp { return regexp.MustCompile(r.expression) })
}

func (r *Regexp) String() string { return r.expression }

// MatchString is regexp's.
func (r *Regexp) MatchString(s string) bool { return r.Get().MatchString(s) }

// FindString is regexp's.
func (r *Regexp) FindString(s string) string { return r.Get().FindString(s) }

// FindStringIndex is regexp's.
func (r *Regexp) FindStringIndex(s string) []int { return r.Get().FindStringIndex(s) }

// FindStringSubmatch is regexp's.
func (r *Regexp) FindStringSubmatch(s string) []string { return r.Get().FindStringSubmatch(s) }

// FindStringSubmatchIndex is regexp's.
func (r *Regexp) FindStringSubmatchIndex(s string) []int { return r.Get().FindStringSubmatchIndex(s) }

// FindAllString is regexp's.
func (r *Regexp) FindAllString(s string, n int) []string { return r.Get().FindAllString(s, n) }

// FindAllStringIndex is regexp's.
func (r *Regexp) FindAllStringIndex(s string, n int) [][]int { return r.Get().FindAllStringIndex(s, n) }

// FindAllStringSubmatch is regexp's.
func (r *Regexp) FindAllStringSubmatch(s string, n int) [][]string {
	return r.Get().FindAllStringSubmatch(s, n)
}

// FindAllStringSubmatchIndex is regexp's.
func (r *Regexp) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return r.Get().FindAllStringSubmatchIndex(s, n)
}

// ReplaceAllString is regexp's.
func (r *Regexp) ReplaceAllString(s, with string) string { return r.Get().ReplaceAllString(s, with) }

// ReplaceAllLiteralString is regexp's.
func (r *Regexp) ReplaceAllLiteralString(s, with string) string {
	return r.Get().ReplaceAllLiteralString(s, with)
}

// ReplaceAllStringFunc is regexp's.
func (r *Regexp) ReplaceAllStringFunc(s string, with func(string) string) string {
	return r.Get().ReplaceAllStringFunc(s, with)
}

// Split is regexp's.
func (r *Regexp) Split(s string, n int) []string { return r.Get().Split(s, n) }

// SubexpIndex is regexp's.
func (r *Regexp) SubexpIndex(name string) int { return r.Get().SubexpIndex(name) }

// SubexpNames is regexp's.
func (r *Regexp) SubexpNames() []string { return r.Get().SubexpNames() }
