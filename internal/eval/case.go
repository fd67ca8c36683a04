// Package eval plays scored conversations against a model, among stand-in services.
// Code judges each by its end state; no model does.
package eval

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/internal/fake/fakesearch"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/locales"
)

//go:embed cases
var builtIn embed.FS

// Case is one conversation. Every pattern in it is a regular expression that ignores case.
type Case struct {
	Name string `yaml:"name"`
	// Suite is the name of the case's file.
	Suite string       `yaml:"-"`
	Lang  locales.Lang `yaml:"lang"`
	// Apart marks a case that is kept out of sight while Nod is tuned.
	Apart bool `yaml:"-"`
	// Prose marks a case that depends on the model's own writing.
	Prose bool `yaml:"prose"`
	// SharedMail gives the channel the mailbox too.
	SharedMail bool `yaml:"shared_mail"`
	// Paced plays the case as on Telegram or Slack, where a fragment waits for its rest.
	Paced bool `yaml:"paced"`
	// Tracker connects a ticket tracker over MCP.
	Tracker bool `yaml:"tracker"`
	// Now is "2006-01-02 15:04" in Zone. The defaults are Monday 2027-03-08 10:00 and Asia/Shanghai.
	Now   string `yaml:"now"`
	Zone  string `yaml:"zone"`
	Turns []Turn `yaml:"turns"`
	End   End    `yaml:"end"`
}

// Turn is one thing that happens, and what must come of it.
type Turn struct {
	// Rain sets cities' chance of rain, before the rest of the turn. "Beijing 2027-03-13" sets one day's.
	Rain map[string]int `yaml:"rain"`
	// Events are put in the calendar of the turn's chat, and People are given zones, before the rest of the turn.
	Events []stage.Event     `yaml:"events"`
	People map[string]string `yaml:"people"`
	// Inbox is mail that arrives, before the rest of the turn.
	Inbox []Delivery `yaml:"inbox"`
	// Search sets what the search services find.
	Search *fakesearch.Index `yaml:"search"`
	// Sites sets the page of each host. An empty one answers with status 503.
	Sites map[string]string `yaml:"sites"`
	// RefuseLogins makes the mail server refuse logins from now on, or take them again.
	RefuseLogins *bool         `yaml:"refuse_logins"`
	Restart      bool          `yaml:"restart"`
	Wait         time.Duration `yaml:"wait"`
	Say          string        `yaml:"say"`
	// Down is how long Nod is switched off, before any Wait.
	Down time.Duration `yaml:"down"`
	// Attach holds the text of each file that goes with the message, by its name.
	Attach map[string]string `yaml:"attach"`
	// Tap is the start of a button's label.
	Tap string `yaml:"tap"`
	// Guest and Channel say who speaks and where; the default is the owner, in private.
	Guest   bool `yaml:"guest"`
	Channel bool `yaml:"channel"`
	// Replying quotes the bot's latest message.
	Replying bool `yaml:"replying"`
	// Before are messages that the person sends just before Say, without waiting for an answer.
	Before []string `yaml:"before"`
	// Thread holds the earlier lines, as "Name: text", of the channel's thread that the turn is in. Unaddressed leaves out the mention.
	Thread      []string `yaml:"thread"`
	Unaddressed bool     `yaml:"unaddressed"`
	// Edit makes Say a new wording of the person's last message.
	Edit bool `yaml:"edit"`
	// Quoting is somebody else's message that this one replies to.
	Quoting string `yaml:"quoting"`

	// Says and Never are matched against all that the bot sends in this turn.
	Says   []string `yaml:"says"`
	Never  []string `yaml:"never"`
	Silent bool     `yaml:"silent"`
	// Tools are the tools that must have been called, no more and no fewer; nil checks nothing.
	Tools    []string `yaml:"tools"`
	MaxCalls *int     `yaml:"max_calls"`
	// Mails is how many must have been sent by the end of this turn.
	Mails *int `yaml:"mails"`
}

// End is all that must be stored or sent when the conversation is over. Anything more is a wrong action.
type End struct {
	// Mails are matched against "to ; subject ; body".
	Mails []string `yaml:"mails"`
	// Tickets are matched against "project ; title ; text ; priority".
	Tickets []string `yaml:"tickets"`
	// Events are matched, for the first three weeks, against "2006-01-02 15:04 ; 15:04 ; title".
	Events []string `yaml:"events"`
	// Unread is how many mails in the inbox are unread. Folders are matched against their subjects, oldest first.
	Unread  *int                `yaml:"unread"`
	Folders map[string][]string `yaml:"folders"`
	// Schedules are matched, soonest first, against "kind ; 2006-01-02 15:04 ; RRULE ; text".
	Schedules []string `yaml:"schedules"`
	Facts     []string `yaml:"facts"`
}

// BuiltIn returns Nod's own cases.
func BuiltIn() ([]Case, error) {
	names, err := fs.Glob(builtIn, "cases/*.yaml")
	apart, _ := fs.Glob(builtIn, "cases/apart/*.yaml")
	names = append(names, apart...)
	var all []Case
	for _, name := range names {
		data, _ := builtIn.ReadFile(name)
		cases, err := parse(name, data)
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return all, err
}

func parse(file string, data []byte) ([]Case, error) {
	var cases []Case
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&cases); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for i := range cases {
		cases[i].Suite = strings.TrimSuffix(path.Base(file), path.Ext(file))
		cases[i].Apart = path.Base(path.Dir(file)) == "apart"
	}
	return cases, nil
}

func (c Case) start() (time.Time, error) {
	if c.Zone == "" {
		c.Zone = "Asia/Shanghai"
	}
	if c.Now == "" {
		c.Now = "2027-03-08 10:00"
	}
	zone, err := time.LoadLocation(c.Zone)
	if err != nil {
		return time.Time{}, err
	}
	return time.ParseInLocation(minute, c.Now, zone)
}

const minute = "2006-01-02 15:04"
