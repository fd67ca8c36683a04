// Package textfile turns the bytes of a file that states no charset into text.
package textfile

import (
	"strings"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
)

// Decode returns the text in data, without its byte order mark. Line ends are left as they are.
func Decode(data []byte) string {
	var name string
	if best, err := chardet.NewTextDetector().DetectBest(data); err == nil {
		name = strings.Replace(best.Charset, "GB-", "GB", 1) // the two libraries spell GB18030 differently
	}
	encoding, _, _ := charset.DetermineEncoding(data, "text/plain; charset="+name)
	text, _ := encoding.NewDecoder().Bytes(data) // a decoder replaces what it cannot read
	return strings.TrimPrefix(string(text), "\ufeff")
}
