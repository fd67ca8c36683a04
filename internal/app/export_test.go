package app

import (
	"testing"

	"github.com/nod/nod/tools"
)

// OwnSpecs returns what each of Nod's tools declares, the hidden ones too.
func OwnSpecs(t *testing.T) (specs []tools.Spec) {
	for _, tool := range newRig(t).open(t).ownTools() {
		specs = append(specs, tool.Spec())
	}
	return specs
}
