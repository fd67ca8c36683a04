package calc

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEverydaySumsNeedNoModel(t *testing.T) {
	for text, want := range map[string]string{
		"the cab was 57, split three ways": "57 / 3", "饭钱300五个人平摊": "300 / 5", "这双鞋520打八折": "520打八折",
		"186 plus 15% tip, split between 4": "186 * (1 + 15%) / 4",
		"a 12% tip on 40":                   "12% of 40", "coat is 90 with 30% off": "90 * (1 - 30%)", "40 with a 12% tip": "40 * (1 + 12%)",
		"it's 63 after 30% off, what was the original price": "", "80 plus 10% tip between 4": "", "4 people pay 20 apiece": "",
	} {
		assert.Equal(t, want, story(fold(text)), text)
	}
}
