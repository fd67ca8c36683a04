package sizing

// Unmeasured returns a model for a machine whose speed is unknown: the usual one, or the smallest where memory is short.
// More memory alone does not speak for a larger one, which a processor would run too slowly. Memory is in GB, and zero if unknown.
func Unmeasured(memory float64) string {
	if usual := candidates[1]; memory == 0 || usual.gb+besides <= memory {
		return usual.name
	}
	return candidates[0].name
}
