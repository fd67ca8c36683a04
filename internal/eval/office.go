package eval

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/locales"
)

const (
	// officeSample is how many tasks are played, and maxCards how many cards of one are approved.
	officeSample, maxCards = 40, 20
	officeNow              = "2023-11-30 00:00:00"
)

// Office is a sample of WorkBench's mail and calendar tasks, and the state that each starts from.
type Office struct {
	Tasks     []OfficeTask
	events    []officeEvent
	mails     []officeMail
	directory []string
}

// OfficeTask is a request, and the changes that should come of it.
type OfficeTask struct {
	ID      string `json:"id"`
	Task    string `json:"task"`
	Actions []struct {
		Tool string            `json:"tool"`
		Args map[string]string `json:"args"`
	} `json:"actions"`
}

type officeEvent struct {
	ID       string `json:"event_id"`
	Name     string `json:"event_name"`
	With     string `json:"participant_email"`
	Start    string `json:"event_start"`
	Duration string `json:"duration"`
}

type officeMail struct {
	ID      string `json:"email_id"`
	Box     string `json:"inbox/outbox"`
	Person  string `json:"sender/recipient"`
	Subject string `json:"subject"`
	Sent    string `json:"sent_datetime"`
	Body    string `json:"body"`
}

// OfficeOutcome is how a task went.
type OfficeOutcome struct {
	Outcome
	// Idle marks a task that doing nothing passes. Wrong counts the changes that were made and not asked for.
	Idle  bool `json:"idle"`
	Wrong int  `json:"wrong_actions"`
}

// LoadOffice reads the data set. The sample is the tasks whose ids have the lowest SHA-256.
func LoadOffice(dir string) (o Office, err error) {
	directory, err := os.ReadFile(filepath.Join(dir, "directory.txt"))
	err = errors.Join(err, jsonLines(dir, "tasks.jsonl", &o.Tasks), jsonLines(dir, "calendar.jsonl", &o.events), jsonLines(dir, "emails.jsonl", &o.mails))
	if err != nil {
		return o, locales.Fail(err, "office_eval.unreadable", "Dir", dir)
	}
	slices.SortFunc(o.Tasks, func(a, b OfficeTask) int {
		first, second := sha256.Sum256([]byte(a.ID)), sha256.Sum256([]byte(b.ID))
		return bytes.Compare(first[:], second[:])
	})
	slices.SortStableFunc(o.mails, func(a, b officeMail) int { return strings.Compare(a.Sent, b.Sent) })
	o.Tasks, o.directory = o.Tasks[:min(len(o.Tasks), officeSample)], strings.Fields(string(directory))
	return o, nil
}

func jsonLines[T any](dir, name string, into *[]T) error {
	data, err := os.ReadFile(filepath.Join(dir, name))
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil && decoder.More(); {
		var record T
		err = decoder.Decode(&record)
		*into = append(*into, record)
	}
	return err
}

// Play runs one task on a fresh installation, approves every card, and answers no question.
func (o Office) Play(ctx context.Context, settings configs.Settings, task OfficeTask) (_ OfficeOutcome, err error) {
	dir, err := os.MkdirTemp("", "nod-eval-")
	if err != nil {
		return OfficeOutcome{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	now, _ := time.Parse(time.DateTime, officeNow)
	p := &play{counted: map[string]bool{}, ui: settings.Language, zone: time.UTC, Outcome: Outcome{Name: task.ID, Suite: "office", Lang: locales.English}}
	if p.Stage, err = stage.New(settings, dir, now); err != nil {
		return OfficeOutcome{}, err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	p.Options.Settings.Language, p.Options.Settings.Run.Plans = locales.English, settings.Run.Plans
	if err := p.Start(ctx); err != nil {
		return OfficeOutcome{}, err
	}
	if err := o.furnish(ctx, p); err != nil {
		return OfficeOutcome{}, err
	}
	err = p.turn(ctx, Turn{Say: task.Task})
	for i := 0; i < maxCards && err == nil && p.approval() != ""; i++ {
		err = p.turn(ctx, Turn{Tap: p.approval()})
	}
	if err != nil {
		return OfficeOutcome{}, fmt.Errorf("play %s: %w", task.ID, err)
	}
	got, err := o.changesMade(ctx, p)
	want := o.changesWanted(task)
	if p.Passed = len(without(got, want))+len(without(want, got)) == 0; !p.Passed {
		p.fault("differs", "What", "changes", "Want", want, "Got", got)
	}
	return OfficeOutcome{Outcome: p.Outcome, Idle: len(want) == 0, Wrong: len(without(got, want))}, err
}

// approval returns the label that approves the latest open card, or "". A card's last button declines it.
func (p *play) approval() string {
	for _, post := range slices.Backward(p.Chat.Shown()) {
		if labels := post.Labels(); len(labels) > 1 && slices.Contains(labels[1:], locales.English.T("card.decline")) {
			return labels[0]
		}
	}
	return ""
}

func (o Office) furnish(ctx context.Context, p *play) error {
	own := p.Options.Settings.Mail.Address
	for _, m := range o.mails {
		sent, err := time.Parse(time.DateTime, m.Sent)
		if err != nil {
			return err
		}
		mail := fakeimap.Mail{From: m.Person, To: own, Subject: m.Subject, Body: m.Body, Date: sent, Headers: map[string]string{"Message-ID": messageID(m.ID)}}
		if m.Box == "inbox" {
			p.Deliver(mail)
			continue
		}
		mail.From, mail.To = own, m.Person
		p.IMAP.Put("Sent", mail.Bytes())
	}
	var drafts []calendar.Draft
	for _, e := range o.events {
		start, err := time.Parse(time.DateTime, e.Start)
		minutes, lengthErr := strconv.Atoi(e.Duration)
		if err = errors.Join(err, lengthErr); err != nil {
			return err
		}
		drafts = append(drafts, calendar.Draft{UID: e.ID, Title: e.Name, Start: start, End: start.Add(time.Duration(minutes) * time.Minute), Organizer: own, Attendees: []string{e.With}})
	}
	return errors.Join(p.Put(ctx, drafts...), p.Know(ctx, o.directory...))
}

func messageID(id string) string { return "<" + id + "@office.example>" }
