package app

import (
	"slices"
	"testing"

	"github.com/nod/nod/tools"
)

// OwnSpecs returns what each of Nod's tools declares, the hidden ones too.
func OwnSpecs(t *testing.T) (specs []tools.Spec) {
	for _, tool := range slices.Concat(newRig(t).open(t).ownTools(Options{})...) {
		specs = append(specs, tool.Spec())
	}
	return specs
}
