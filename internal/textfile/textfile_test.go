package textfile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/nod/nod/internal/textfile"
)

func TestTextComesBackHoweverItWasSaved(t *testing.T) {
	const chinese = "名称,网址\r\n我们公司的官方网站,example.org\r\n这是一个新的在线商店,example.com\r\n"
	for name, c := range map[string]struct {
		text  string
		saved encoding.Encoding
	}{
		"empty":        {"", unicode.UTF8},
		"ascii":        {"a.example\n", unicode.UTF8},
		"utf-8":        {chinese, unicode.UTF8},
		"one sign":     {"item,cost\ntea,£3\n", unicode.UTF8},
		"utf-8 bom":    {chinese, unicode.UTF8BOM},
		"utf-16le":     {chinese, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		"utf-16be":     {chinese, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		"gbk":          {chinese, simplifiedchinese.GBK},
		"windows-1252": {"name,site\nthe café on the corner,cafe.example\n", charmap.Windows1252},
	} {
		data, err := c.saved.NewEncoder().Bytes([]byte(c.text))
		require.NoError(t, err)
		assert.Equal(t, c.text, textfile.Decode(data), name)
	}
}
