package fakeollama

import (
	"net/http"
	"slices"
)

// imageTokens is what Ollama counts for an image.
const imageTokens = 768

func (r Request) images() (count int) {
	for _, m := range r.Messages {
		count += len(m.Images)
	}
	return count
}

func (m Message) hasBadImage() bool {
	return slices.ContainsFunc(m.Images, func(image []byte) bool {
		return !slices.Contains([]string{"image/jpeg", "image/png", "image/webp"}, http.DetectContentType(image))
	})
}
