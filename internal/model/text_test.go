package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestControlTokensAreRemoved(t *testing.T) {
	for given, want := range map[string]string{
		"a<|im_end|>b<｜User｜>c<|turn>d<turn|>e":    "a b c d e",
		"a<end_of_turn>b[INST]c</tool_response>d":  "a b c d",
		"<|im_<|x|>end|>":                          "<|im_ end|>",
		"1 < 2 | 3 > 2, <b>x</b> <bo@example.org>": "1 < 2 | 3 > 2, <b>x</b> <bo@example.org>",
	} {
		assert.Equal(t, want, WithoutControl(given))
	}
}

func TestReasoningIsRemoved(t *testing.T) {
	for given, want := range map[string]string{
		"<think>\nhmm\n</think>\n\nYes.":            "Yes.",
		"hmm</think>Yes.":                           "Yes.",
		"Yes.<think>and then":                       "Yes.",
		"<Thinking>a</Thinking>Yes<think></think>.": "Yes.",
		"<|channel>thought\nhmm<channel|>好的":        "好的",
		"I think so.":                               "I think so.",
		`{"text":"the <think> tag"}`:                `{"text":"the <think> tag"}`,
	} {
		assert.Equal(t, want, WithoutReasoning(given))
	}
}

func TestDigitEscapesAreSpeltOutInPatternsOnly(t *testing.T) {
	given := `{"z":{"pattern":"^\\d+[\\d.]\\[\\d\\\\d$"},"a":{"enum":["C:\\data"]}}`
	want := `{"z":{"pattern":"^[0-9]+[0-9.]\\[[0-9]\\\\d$"},"a":{"enum":["C:\\data"]}}`
	assert.Equal(t, want, string(SpellOutDigits([]byte(given))))
}
