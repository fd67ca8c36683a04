package planning

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

func asked(err error) string {
	if question, ok := errors.AsType[*tools.Error](err); ok && question.Code == tools.Missing {
		return question.Param
	}
	return ""
}

func TestAMeetingIsReadFromItsRequest(t *testing.T) {
	for request, want := range map[string]string{
		"set up an hour with Kim and Bo next week about the budget":    "Budget|60 minutes with Kim, Bo|yes",
		"find a time with kim@example.org tomorrow and invite her":     "30 minutes with kim@example.org|yes",
		"get Max and Bea together for 20 min asap, no invite":          "20 minutes with Max, Bea",
		"line up a 45 minute design review with Hugo, any day is fine": "Design review|45 minutes with Hugo|yes",
		"I need to meet Sid on Friday, sort out a time":                "30 minutes with Sid|yes",
		"下周找一小时和小周、老何讨论预算，订下来并通知他们":                                    "预算|60 minutes with 小周, 老何|yes",
		"尽快约王老师开个评审会":                                                  "评审会|30 minutes with 王老师|yes",
	} {
		m, err := options().readMeeting(t.Context(), monday(), meetingArgs{Request: request})
		assert.NoError(t, err, request)
		assert.Equal(t, want, joined("|", m.Title, m.Search, m.Invite), request)
	}
	m, err := options().readMeeting(t.Context(), monday(), meetingArgs{Request: "meeting with Kim tomorrow at 3pm"})
	require.NoError(t, err)
	assert.Equal(t, "2027-03-09T15:00:00+08:00/2027-03-09T15:30:00+08:00", m.At)
}

func TestAVagueMeetingGetsEachQuestionOnce(t *testing.T) {
	for want, a := range map[string]meetingArgs{
		"with": {}, "when": {With: "Kim"}, "length": {With: "Kim", When: anyDay}, "": {With: alone, When: "friday", Length: "no idea"},
	} {
		for _, a.Request = range []string{"schedule a meeting", "帮我约个会"} {
			_, err := options().readMeeting(t.Context(), monday(), a)
			assert.Equal(t, want, asked(err), a)
		}
	}
}

func TestATopicIsReadFromItsRequest(t *testing.T) {
	for request, want := range map[string]topic{
		"can you research heat pumps and write me a short brief with sources": {Topic: "heat pumps"},
		"look into how to send money to Peru":                                 {Topic: "how to send money to Peru"},
		"research ways to save water":                                         {Topic: "ways to save water"},
		"research tides and mail it to kim@example.org":                       {Topic: "tides", Mail: true, To: "kim@example.org"},
		"research tides and send me a summary":                                {Topic: "tides"},
		"write a brief on tides, save it as tides.md":                         {Topic: "tides", Path: "tides.md"},
		"research tides and save it to a file":                                {Topic: "tides", Path: "."},
		"写一份关于热泵的调研报告，附上来源":                                                   {Topic: "热泵"},
		"做个碳交易的调研，写完发我邮箱":                                                     {Topic: "碳交易", Mail: true, To: "me"},
		"研究下通行密钥，保存到文件":                                                       {Topic: "通行密钥", Path: "."},
		"潮汐发电帮我研究一下":                                                          {Topic: "潮汐发电"},
		"do some research":                                                    {},
	} {
		assert.Equal(t, want, topicOf(request), request)
	}
}

func TestABriefKeepsOnlyWhatItsSourcesBearOut(t *testing.T) {
	s := sourcesOf(sourceArgs{
		Topic: "tidal power",
		Found: string(tools.JSON(search.Found{Hits: []search.Hit{
			{Title: "Down", URL: "https://b.example/", Snippet: "Turbines in Scotland supply 6 MW to the grid"}, {Title: "Tides", URL: "https://a.example/"},
		}})),
		Pages: `[{"url":"https://a.example/","text":"Home\nWe use cookies to make this site better.\nThe largest tidal power station makes 254 MW."}]`,
	})
	const list = "\n\nSources\n[1] Tides\nhttps://a.example/\n[2] Down (search snippet only)\nhttps://b.example/"
	assert.Equal(t, "Tidal power\n\n• The largest station makes 254 MW. [1]\n• Scotland's turbines supply the grid. [2]"+list, s.brief(locales.English,
		"The largest station makes 254 MW. Turbines supply 7 MW. Dolphins adore these gentle machines. Scotland's turbines supply the grid. See tidal power at evil.example."))
	for _, prose := range []string{"", "最大的潮汐电站有254兆瓦。苏格兰也有。"} {
		assert.Equal(t, "Tidal power\n\nIn the sources' own words:\n• The largest tidal power station makes 254 MW. [1]\n• Turbines in Scotland supply 6 MW to the grid [2]"+list, s.brief(locales.English, prose))
	}
}

func TestClaimsLeaveOtherRequestsAlone(t *testing.T) {
	for message, likeliest := range map[string]string{
		"add these to-dos to my list:\nmilk\neggs\nbread": "add_to_list", "email Bo: the notes are ready. Read them. Thanks.": "send_email",
		"book 2pm with Kim and mail her": "create_event", "find a time with Kim": "find_slot", "search for flats and mail it to Bo": "search_web",
	} {
		for name, claims := range Claims() {
			assert.False(t, claims(message, tools.Spec{Name: likeliest}), name+": "+message)
		}
	}
}
