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

// OwnFamilies returns, for each family, the names of the tools that a model may be offered.
func OwnFamilies(t *testing.T) (families [][]string) {
	for _, family := range newRig(t).open(t).ownTools(Options{}) {
		var names []string
		for _, tool := range family {
			if spec := tool.Spec(); !spec.Hidden {
				names = append(names, spec.Name)
			}
		}
		families = append(families, names)
	}
	return families
}
