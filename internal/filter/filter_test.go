package filter

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sample(t *testing.T) *Filter {
	f, err := New(Rules{Words: []string{"Project Falcon", "ass", "内部资料"}, Patterns: []string{`\b\d{16}\b`}, Secrets: []string{`p@ss "word"`, "test"}})
	require.NoError(t, err)
	return f
}

func TestWordsAreFoundHoweverTheyAreTyped(t *testing.T) {
	for text, want := range map[string]string{
		"on PROJECT\n  falcon.":       "on •••.",
		"ｐｒｏｊｅｃｔ ｆａｌｃｏｎ":              "•••",
		"Pro\u200bject Falcon":        "•••",
		"这是内部资料吗":                     "这是•••吗",
		"a class assignment":          "a class assignment",
		"card 4111111111111111 today": "card ••• today",
	} {
		assert.Equal(t, want, sample(t).Mask(text), text)
		assert.Equal(t, want != text, sample(t).Blocks(text), text)
	}
}

func TestSecretsAreHiddenAndOrdinaryTextIsNot(t *testing.T) {
	for text, want := range map[string]string{
		`it is p@ss "word"`:                         "it is •••",
		"?key=p%40ss+%22word%22":                    "?key=•••",
		"password: test":                            "password: •••",
		"key ghp_" + strings.Repeat("a1", 18):       "key •••",
		"postgres://me:hunter2@db/x":                "postgres://me:•••@db/x",
		"123456789:AA" + strings.Repeat("x", 33):    "•••",
		"a driving test, and the door code is 4821": "",
		"a task-oriented-approach-to-everything":    "",
	} {
		if want == "" {
			want = text
		}
		assert.Equal(t, want, sample(t).Hide(text), text)
	}
}

func TestAGrowingAnswerNeverShowsAPartOfWhatIsMasked(t *testing.T) {
	f, err := New(Rules{Words: []string{"falcon"}, Secrets: []string{"s3cret-value"}})
	require.NoError(t, err)
	const text = "We call it falcon and use s3cret-value there."
	for n := range len(text) + 1 {
		assert.NotRegexp(t, "fal|s3cr", f.MaskDraft(text[:n]))
	}
	assert.Equal(t, f.Mask(text), f.MaskDraft(text))
}

func TestOnlyTheValuesOfJSONChange(t *testing.T) {
	got := JSON(json.RawMessage(`{"ass": ["ass", 4111111111111111], "b": true}`), sample(t).Mask)
	assert.Equal(t, `{"ass": ["•••", "•••"], "b": true}`, string(got))
}

func TestAnUnusablePatternIsNamed(t *testing.T) {
	for _, pattern := range []string{"(", "x*"} {
		_, err := New(Rules{Patterns: []string{"a", pattern}})
		assert.ErrorContains(t, err, "Entry 2")
	}
}
