package lists_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestItemsFindTheirListWithoutItsName(t *testing.T) {
	for name, turns := range map[string][][2]string{
		"an empty list that was shown": {{"show my packing list", "nothing"}, {"add a torch to it", "packing list: a torch"}},
		"goods":                        {{"add lemons and rice to my list", "shopping list: lemons, rice"}, {"add bake bread to my list", "to-do list: bake bread"}},
		"remarks": {
			{"add milk, tea and jam to my shopping list", "milk"},
			{"swap the milk for oat milk", "Added to the shopping list: oat milk\nRemoved from the shopping list: milk"},
			{"actually scratch the jam", "Removed from the shopping list: jam"},
			{"tea's sorted", "Ticked off the shopping list: tea"},
		},
		"Chinese": {
			{"明天春游 帮我把面包、可乐、湿巾加到购物清单", "购物清单：面包、可乐、湿巾"},
			{"把可乐换成雪碧", "删除：可乐"},
			{"湿巾不要了", "删除：湿巾"},
			{"面包买好啦", "划掉：面包"},
			{"周末想包饺子，韭菜加到购物清单", "购物清单：韭菜"},
			{"差点忘了，续车险，帮我记到待办里", "待办清单：续车险"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			for _, turn := range turns {
				assert.Contains(t, r.Say(turn[0]).Text(), turn[1], turn[0])
			}
		})
	}
}
