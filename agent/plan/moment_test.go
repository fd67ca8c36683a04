package plan

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
)

func TestOfSeveralTimesTheOneToActAtIsTaken(t *testing.T) {
	now := time.Date(2027, 3, 8, 10, 0, 0, 0, time.UTC)
	spec := tools.Spec{Effect: tools.Local, Params: []tools.Param{{Name: "when", Kind: tools.Time}}}
	for text, want := range map[string]string{
		"my bus is at 6:40pm so remind me at 5:45 to go":                 "03-08 17:45",
		"vet tomorrow at 3, can you ping me at 2":                        "03-09 14:00",
		"up since 5am. remind me at 4 to send it":                        "03-08 16:00",
		"exam tomorrow at 9am, remind me at 10pm to sleep":               "03-08 22:00",
		"at 4:15 remind me to leave at 5":                                "03-08 16:15",
		"tomorrow remind me at 7am to run":                               "03-09 07:00",
		"remind me at 3, no wait 4, to write":                            "03-08 16:00",
		"remind me tomorrow at 3pm, sorry 4pm, to write":                 "03-09 16:00",
		"we fly friday at 7am, remind me the night before at 9":          "03-11 21:00",
		"party on saturday, remind me the day before to bake":            "03-12 09:00",
		"晚上七点的电影，六点叫我出门":                                                 "03-08 18:00",
		"明早七点的火车，五点叫我":                                                   "03-09 05:00",
		"周五出差，明天提醒我订票":                                                   "03-09 09:00",
		"昨天忘了，三点提醒我交表":                                                   "03-08 15:00",
		"三点 哦不 四点提醒我回电话":                                                 "03-08 16:00",
		"周五早上的飞机，前一天晚上八点提醒我值机":                                           "03-11 20:00",
		"the meeting is tomorrow at 3pm, remind me 15 minutes before it": "03-09 14:45",
	} {
		phrase, _ := find(spec, text, tools.Caller{Now: now}).calls[0]["when"].(string)
		reading, err := when.Parse(phrase, now)
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, reading.Moment(now).Format("01-02 15:04"), text)
		}
	}
}
