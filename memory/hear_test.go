package memory_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/memory"
)

func TestOnlyLastingFactsAreHeard(t *testing.T) {
	for message, want := range map[string][]string{
		"I'm allergic to eggs, soy and nuts":        {"I'm allergic to eggs, soy and nuts"},
		"I'm vegan, what can I cook?":               {"I'm vegan"},
		"I love tea and I hate coffee. Nice day!":   {"I love tea", "I hate coffee"},
		"my wife is vegetarian":                     {"my wife is vegetarian"},
		"I watched 'Alien' and loved it":            {"I loved 'Alien'"},
		"对了我花生过敏 不喝酒":                               {"我花生过敏", "不喝酒"},
		"what if I went vegan":                      nil,
		"do I like jazz?":                           nil,
		"I love it":                                 nil,
		"I'd like a coffee":                         nil,
		"I don't drink tonight":                     nil,
		`she wrote "I hate Mondays" on the wall`:    nil,
		"> I am allergic to work":                   nil,
		"email Bob: sorry. I'm allergic to cats":    nil,
		"translate into French: I love green beans": nil,
		"跟老王说我不吃辣":                                  nil,
		"如果我喜欢猫呢":                                   nil,
	} {
		heard, _ := memory.Hear(message, time.Now())
		var got []string
		for _, s := range heard {
			got = append(got, s.Text)
			again, only := memory.Hear(s.Source, time.Now())
			assert.True(t, only, message)
			assert.Equal(t, []memory.Statement{s}, again, message)
		}
		assert.Equal(t, want, got, message)
	}
}

func FuzzHear(f *testing.F) {
	for _, seed := range []string{"I used to hate 'X', but now I love it.", "不是我，是我妈不吃香菜", "I'm away until Friday, btw, ok", "我 喜欢“猫”"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		heard, only := memory.Hear(message, time.Now())
		assert.False(t, only && len(heard) == 0)
	})
}
