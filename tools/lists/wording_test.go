package lists

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/tools"
)

func TestCodeFindsTheItemsAndTheList(t *testing.T) {
	for _, c := range [][4]string{
		{addName, "Please add go to the gym to my to do list, thanks", "go to the gym", todo},
		{addName, "add Dune to my books to read list", "Dune", "booktoread"},
		{addName, "put cups on the list for the picnic", "cups", "picnic"},
		{addName, "add tea to groceries", "tea", shopping},
		{addName, "To-do: file the forms", "file the forms", todo},
		{addName, "shopping list\n- tea\n- jam", "- tea\n- jam", shopping},
		{addName, "帮我把加油卡加到我的购物清单里吧", "加油卡", shopping},
		{addName, "书单加上三体", "三体", "书单"},
		{addName, "待办里加一条：加班申请", "加班申请", todo},
		{showName, "what's on our Japan trip list?", "", "japantrip"},
		{showName, "购物清单里有没有牛奶", "牛奶", shopping},
		{showName, "看看我的旅行清单", "", "旅行"},
		{tickName, "cross turn off the water off my list", "turn off the water", ""},
		{tickName, "mark 2 as done", "2", ""},
		{tickName, "牛奶已经买了", "牛奶", ""},
		{removeName, "take the letter from Sam off my todo list", "the letter from Sam", todo},
		{removeName, "clear the whole packing list", "all", "packing"},
		{removeName, "删掉购物清单里的牛奶", "牛奶", shopping},
		{removeName, "把牛奶从购物清单里删掉", "牛奶", shopping},
		{removeName, "把购物清单清空", "all", shopping},
	} {
		r, ok := read(c[0], c[1])
		assert.True(t, ok, c[1])
		assert.Equal(t, c[2:], []string{r.items, nameOf(r.list).Key}, c[1])
	}
}

func TestNoListToolClaimsAnotherRequest(t *testing.T) {
	for _, message := range []string{
		"remind me at 6 to add milk to my shopping list", "add tea to my shopping list and put socks on my packing list",
		"add tea to my list and remind me at 5", "every Friday show my to-do list", "how do I remove duplicates from a list",
		"add more detail to the list", "每天早上把待办发给我", "查下天气，然后把牛奶加到购物清单", "明天提醒我看看购物清单",
	} {
		for _, tool := range New(nil) {
			claims := tool.Spec().Claims
			assert.False(t, claims != nil && claims(message, tools.Spec{}), "%s: %s", tool.Spec().Name, message)
		}
	}
}

func TestCodeReadsNoExampleOtherwiseThanItIsMarked(t *testing.T) {
	for _, tool := range New(nil) {
		for _, example := range tool.Spec().Examples {
			r, ok := read(tool.Spec().Name, example.Text)
			if !ok {
				continue
			}
			marked := map[string]string{}
			for _, value := range example.Values {
				marked[value.Param] = value.Text
			}
			assert.Equal(t, marked["items"]+marked["item"], buying.ReplaceAllString(r.items, ""), example.Text)
			if !buying.MatchString(r.items) {
				assert.Equal(t, nameOf(marked["list"]).Key, nameOf(r.list).Key, example.Text)
			}
		}
	}
}

func TestSeveralItemsAreSplitAndOneIsNot(t *testing.T) {
	for list, cases := range map[string]map[string]string{
		shopping: {
			"eggs, milk and bread": "eggs|milk|bread", "Eggs, milk, and bread.": "Eggs|milk|bread", "鸡蛋、牛奶和面包": "鸡蛋|牛奶|面包",
			"鸡蛋 牛奶 盐 糖": "鸡蛋|牛奶|盐|糖", "鸡蛋和牛奶": "鸡蛋|牛奶", "调和油和和牛": "调和油|和牛", "mac and cheese & tea": "mac and cheese|tea",
			`"fish and chips", peas (frozen, small)`: "fish and chips|peas (frozen, small)", "1,000 staples; 1.5 kg rice": "1,000 staples|1.5 kg rice",
			"- tea, green\r\n\r\n2. jam\n": "tea, green|jam",
		},
		todo: {
			"call mum and dad": "call mum and dad", "pay rent and call mum": "pay rent|call mum", "wash and dry the sheets": "wash and dry the sheets",
			"给张三、李四打电话": "给张三、李四打电话", "洗衣服、拖地和交电费": "洗衣服|拖地|交电费", "和房东谈续租": "和房东谈续租", "-5 degrees test": "-5 degrees test",
		},
		"reading": {"War and Peace": "War and Peace", "《战争与和平》和《活着》": "《战争与和平》|《活着》", "socks and a hat": "socks|a hat"},
	} {
		for text, want := range cases {
			assert.Equal(t, want, strings.Join(splitItems(text, nameOf(list)), "|"), text)
		}
	}
}

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string][]int{
		"2": {2}, "#2": {2}, "number two": {2}, "the 2nd one": {2}, "the second": {2}, "first one": {1}, "第二个": {2}, "第３项": {3},
		"1 3": {1, 3}, "2-4": {2, 3, 4}, "the last one": {-1}, "最后一项": {-1}, "2 eggs": nil, "first aid kit": nil, "notes": nil,
	} {
		assert.Equal(t, want, numbersIn(text), text)
	}
}

func FuzzReadingNeverPanics(f *testing.F) {
	for _, seed := range []string{"add - to my list", "把\"加到清单", "-", "　", "tick off 1-999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for tool := range wordings {
			read(tool, text)
		}
		numbersIn(text)
		require.NotEmpty(t, partsOf(text, []item{{Text: "tea"}}))
		require.NotContains(t, splitItems(text, nameOf(text)), "")
	})
}

func TestANamePickedFromTheMessageMustBeAListsName(t *testing.T) {
	s := shelf{items: []item{{List: nameOf("summer camp list")}}}
	for _, c := range [][3]string{
		{"summer", "bin the summer camp list", "summercamp"},
		{"summer", "show my summer list", "summer"},
		{"顺手", "酱油买了，顺手划掉", ""},
		{"garden", "new list called garden", "garden"},
		{"garden", "rakes", "garden"},
	} {
		assert.Equal(t, c[2], s.meant(c[0], c[1]).Key, c[1])
	}
}

func TestANameSurvivesItsWayThroughAButton(t *testing.T) {
	for _, text := range []string{"", "to-do list", "购物清单", "书单", "my A list", "list for the party", "Japan trip list"} {
		assert.Equal(t, nameOf(text), nameOf(nameOf(text).arg()), text)
	}
}
