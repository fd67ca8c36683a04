package routines

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

func TestTheNameIsFoundInARequestToSave(t *testing.T) {
	for message, name := range map[string]string{
		"save this as a routine":                           "",
		"save this as a routine please":                    "",
		"save this as a routine (called Trip check)":       "Trip check",
		"save that as a routine called trip check, thanks": "trip check",
		"keep it as my Sunday reset routine":               "Sunday reset",
		`make that a routine, "a, b"`:                      "a, b",
		"save it as gym prep":                              "gym prep",
		"把这个存成例程吧":                                         "",
		"存成一个叫早间检查的例程":                                     "早间检查",
		"保存为例程，叫叫车":                                        "叫车",
		"存为例程，取名叫出门":                                       "出门",
		"存为健身准备":                                           "健身准备",
	} {
		assert.Equal(t, name, givenName(message), message)
	}
}

func TestOnlyARequestToRunCallsARoutine(t *testing.T) {
	now := time.Date(2027, time.March, 8, 10, 0, 0, 0, time.UTC)
	var r record.Routine
	addParam(&r, tools.Param{Name: "place", Kind: tools.Name}, []string{"Oslo"})
	addParam(&r, tools.Param{Name: "when", Kind: tools.Time}, []string{"tomorrow"})
	addParam(&r, tools.Param{Name: "to", Kind: tools.Address}, []string{"kim@example.org"})
	addParam(&r, tools.Param{Name: "urls", Kind: tools.Link, List: true}, []string{"example.org"})
	for message, want := range map[string]string{
		"weather":                                       "map[]",
		"please run my weather routine again":           "map[]",
		"weather for New York":                          "map[place:[New York]]",
		"run weather for Paris on Friday to Bo":         "map[place:[Paris] to:[Bo] when:[on Friday]]",
		"run weather with a.example.com, b.example.com": "map[link:[a.example.com b.example.com]]",
		"run weather place=Rio de Janeiro, to=Lee":      "map[place:[Rio de Janeiro] to:[Lee]]",
		"run weather every Monday at 9":                 "map[] every Monday at 9",
		"跑一下weather，换成巴黎，发给老王":                          "map[place:[巴黎] to:[老王]]",
		"跑一下上海的weather":                                 "map[place:[上海]]",
		"每天早上八点运行weather":                               "map[] 每天早上八点",
		"what's the weather in Paris":                   "",
		"nice weather":                                  "",
		"weather sucks":                                 "",
		"do you like the weather":                       "",
		"did weather run":                               "",
		"delete routine weather":                        "",
		"remind me to run weather":                      "",
	} {
		at, _ := words.Locate(message, "weather")
		got := ""
		if changes, ok := callsFor(r, message[:at.Start], message[at.End:], now); ok {
			asked, unread := readChanges(r, changes, now)
			got = words.OneLine(fmt.Sprint(asked.Values, " ", asked.Schedule, " ", unread))
		}
		assert.Equal(t, want, got, message)
	}
}
