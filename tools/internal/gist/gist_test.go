package gist

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBareDropsCourtesiesAndParticles(t *testing.T) {
	for text, want := range map[string]string{
		"hey, could you add jam please, thanks!": "add jam", "麻烦帮我加个果酱呗，谢谢啦": "加个果酱",
		"我想把果酱加上": "把果酱加上", "去酒吧": "去酒吧", "去吃饭吧": "去吃饭", "hike to the sofa": "hike to the sofa",
	} {
		assert.Equal(t, want, Bare(text), text)
	}
}

func TestClausesEndAtMarksAndChineseSpaces(t *testing.T) {
	for text, want := range map[string]int{"pay 1,200.50 to a.example": 1, "late, sorry. go on": 3, "下雨了 收衣服": 2, "交 report 给他": 1} {
		assert.Len(t, Clauses(text), want, text)
	}
}

func TestPlacePicksCitiesOutOfRunningText(t *testing.T) {
	args, _ := Place("瞅瞅成都跟哈尔滨冷不")
	assert.Equal(t, "成都、哈尔滨", args["place"])
}
