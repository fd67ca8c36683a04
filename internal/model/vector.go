package model

import "math"

// Normalize scales a vector to length one, and reports false if it has no length.
func Normalize(vector []float32) bool {
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	if squares == 0 {
		return false
	}
	length := float32(math.Sqrt(squares))
	for i := range vector {
		vector[i] /= length
	}
	return true
}
