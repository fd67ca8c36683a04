package contacts

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/memory"
)

func known() sources {
	return sources{
		told:  []Contact{{Name: "my boss", Address: "boss@example.org"}},
		facts: []memory.Fact{{Text: "the plumber can be reached on pipes@example.org"}, {Text: "Omar's email is omar@example.org"}},
		seen: []Contact{
			{Name: "王伟", Address: "wei@example.org"}, {Name: "王建国", Address: "jg@example.org"}, {Name: "欧阳明", Address: "oy@example.org"},
			{Name: "Rao, Priya", Address: "pr@example.org"}, {Name: "Will Smith", Address: "ws@example.org"}, {Address: "li.na@example.org"},
			{Name: "The Shop", Address: "shop@example.org"}, {Name: "Omar Said", Address: "other@example.org"},
		},
	}
}

func TestANameFindsEveryoneItMayMean(t *testing.T) {
	for name, want := range map[string][]string{
		"小王": {"wei", "jg"}, "王总": {"wei", "jg"}, "王伟": {"wei"}, "建国": {"jg"}, "老欧阳": {"oy"}, "小欧": nil, "王芳": nil,
		"PRIYA": {"pr"}, "priya rao": {"pr"}, "Dr Rao": {"pr"}, "Priya Shah": nil, "Pri": nil,
		"Li Na": {"li.na"}, "Boss": {"boss"}, "my plumber": {"pipes"}, "omar": {"omar"},
	} {
		var got []string
		for _, c := range known().find(name) {
			got = append(got, c.Address[:len(c.Address)-len("@example.org")])
		}
		assert.Equal(t, want, got, name)
	}
}

func TestKnownNamesAreFoundAsSpelled(t *testing.T) {
	for message, want := range map[string][]string{
		"抄送小王和王建国": {"小王", "王建国"}, "mail priya rao and Will": {"priya rao", "Will"},
		"I will answer Priya's mail": {"Priya"}, "mail the notes to priya@example.net": nil,
	} {
		assert.Equal(t, want, spelled(message, known().seen), message)
	}
}

func TestOnlyAStatementNamesAContact(t *testing.T) {
	for text, want := range map[string]string{
		"Alice's email is ": "Alice", "remember that my boss’s address is ": "my boss", "记一下，小王的邮箱是": "小王", "the email for Dr Wu is ": "Dr Wu",
		"her email is ": "", "my email is ": "", "搞错了，他的邮箱是": "", "发到我的邮箱": "", "send it to Kim's email ": "", "email ": "",
	} {
		var got string
		for _, c := range stated(text + "a@example.org") {
			got = c.Name
		}
		assert.Equal(t, want, got, text)
	}
}

func TestAListIsReadAsPeopleTypeIt(t *testing.T) {
	for _, list := range []string{
		"a@example.org,b@example.org,", "a@example.org and b@example.org.", "a@example.org b@example.org", "a@example.org、b@example.org",
		"a＠example.org；b@example.org", "小王<a@example.org>和b@example.org。", `"Li, Al" <a@example.org>, mailto:b@example.org`,
	} {
		var got []string
		for _, entry := range entries(list) {
			got = append(got, addressesOf(entry)...)
		}
		assert.Equal(t, []string{"a@example.org", "b@example.org"}, got, list)
	}
}
