package numeral

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
)

var (
	figure    = lazy.Compile(`[0-9]+(?:\.[0-9]+)?`)
	thousands = lazy.Compile(`([0-9]),([0-9]{3})`)
)

// Figures returns the numbers that a text has in digits, without separators or needless zeros, so that two texts' can be compared.
func Figures(text string) []string {
	all := figure.FindAllString(thousands.ReplaceAllString(thousands.ReplaceAllString(text, "$1$2"), "$1$2"), -1)
	for i, n := range all {
		if strings.Contains(n, ".") {
			n = strings.TrimSuffix(strings.TrimRight(n, "0"), ".")
		}
		all[i] = strings.TrimLeft(n, "0")
	}
	return all
}
