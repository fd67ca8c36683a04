package plan_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/stage/stagetest"
)

func TestRequestsNeedNoMarkBetweenThem(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	for message, want := range map[string][]string{
		"明天北京天气怎么样 下午三点提醒我交房租":                                         {"get_weather 北京", "set_reminder 交房租"},
		"明早8点提醒我吃药 晚上9点提醒我遛狗":                                          {"set_reminder 吃药", "set_reminder 遛狗"},
		"今晚7点提醒我浇花再把酱油加到购物清单":                                          {"set_reminder 浇花", "add_to_list"},
		"add foil to the shopping list & remind me at 9pm to ring Al":  {"add_to_list", "set_reminder ring Al"},
		"remind me at 2pm to call the bank and at 6pm to feed the cat": {"set_reminder call the bank", "set_reminder feed the cat"},
		"明天下午3点提醒我 查一下北京的天气":                                           {"set_reminder 查一下北京的天气"},
		"remind me at 5pm to buy salt & pepper for the party":          {"set_reminder buy salt & pepper for the party"},
	} {
		r.Say("/new")
		reply := r.Say(message)
		assert.Equal(t, want, called(t, reply.Report, "place", "text"), "%s → %s", message, reply.Text())
	}
}

func TestACorrectionSwapsOnlyTheWordsThatItNames(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	for _, c := range [][3]string{
		{"remind me at 4pm to ring the garage", "ah no sorry the vet not the garage", "16:00.*ring the vet"},
		{"下午4点提醒我取快递", "哦不对 不是快递 是取蛋糕", "16:00.*：取蛋糕"},
		{"remind me at 7pm to post the form", "actually, scrap that", "(?i)undone"},
		{"remind me at 3pm to pay Al", "4pm not 3pm", "16:00.*pay Al"},
		{"remember the gate code is 5512", "oh wait its 5521", "(?s)Remembered: the gate code is 5521.*No longer.*5512"},
		{"记住门禁密码7730", "说错了 是7703", "(?s)门禁密码7703.*7730"},
		{"email jo@example.org that the van is booked", "bus, not van", "the bus is booked"},
	} {
		r.Say("/new")
		r.Say(c[0])
		assert.Regexp(t, c[2], r.Say(c[1]).Text())
	}
}
