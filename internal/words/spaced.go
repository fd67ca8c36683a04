package words

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
)

var (
	hump   = lazy.Compile(`([a-z0-9])([A-Z])`)
	joints = strings.NewReplacer("_", " ", "-", " ", ".", " ")
)

// Spaced turns a name from a program, such as dueDate or due_date, into its words.
func Spaced(name string) string {
	return strings.Join(strings.Fields(joints.Replace(hump.ReplaceAllString(name, "$1 $2"))), " ")
}
