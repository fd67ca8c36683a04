package filter

import (
	"bytes"
	"encoding/json"
)

// JSON applies change to the values in a JSON text, and leaves its keys, their order and all else as they are.
// A number that changes becomes a string.
func JSON(data json.RawMessage, change func(string) string) json.RawMessage {
	var out json.RawMessage
	copied := 0
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for {
		from := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			break
		}
		to := int(decoder.InputOffset())
		text, _ := token.(string)
		if number, ok := token.(json.Number); ok {
			text = number.String()
		}
		if text == "" || bytes.HasPrefix(bytes.TrimLeft(data[to:], " \t\r\n"), []byte(":")) {
			continue
		}
		if changed := change(text); changed != text {
			from = to - len(bytes.TrimLeft(data[from:to], " \t\r\n,:"))
			encoded, _ := json.Marshal(changed) // a string always encodes
			out, copied = append(append(out, data[copied:from]...), encoded...), to
		}
	}
	if out == nil {
		return data
	}
	return append(out, data[copied:]...)
}

// InJSON reports whether has holds for a value in a JSON text.
func InJSON(data json.RawMessage, has func(string) bool) (found bool) {
	JSON(data, func(text string) string {
		found = found || has(text)
		return text
	})
	return found
}
