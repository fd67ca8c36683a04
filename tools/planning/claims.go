package planning

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var (
	forKeeping = pattern(`\b(?:(?:to|on|in) (?:my|the|our) (?:\S+ )?list|add|save|file|translate|remind)\b`, `清单|加[到进入]|保存|存[到进为]|翻译|提醒`)
	ofTalk     = pattern(`\b(?:meeting|minutes|transcript|thread|call|stand-?up|chat|tl;?dr)\b`, `会|聊天`)
	seeking    = pattern(`\b(?:find|pick|look for|get)\b.{0,30}\b(?:time|slot|gap|hour|minutes?|mins?)\b|\bsome ?time\b`, `找.{0,8}(?:时间|空|小时|分钟)`)
	digging    = pattern(`^(?:research|investigate|look into|dig into|read up on)\b`, `^(?:调研|研究一?下)`)
)

// Claims returns, by the routine's name, a tools.Spec.Claims. Each keeps whole a request that would else be cut into
// several: the lines of pasted notes, a plan's wishes, or a closing "…and mail it".
func Claims() map[string]func(message string, likeliest tools.Spec) bool {
	return map[string]func(string, tools.Spec) bool{
		"meeting_notes": func(message string, likeliest tools.Spec) bool {
			request, pasted := apart(message)
			if likeliest.Name == "meeting_notes" {
				return pasted != "" || aboutNotes.MatchString(request)
			}
			wanted := outcomes.MatchString(request) || aboutNotes.MatchString(request) && ofTalk.MatchString(request) && likeliest.Effect == tools.Read
			return wanted && !forKeeping.MatchString(request) && (len(sentences(words.Clip(pasted, maxRequest))) > 2 || outcomes.MatchString(request) && ofTalk.MatchString(request) && likeliest.Effect == tools.Read)
		},
		"schedule_meeting": func(message string, likeliest tools.Spec) bool {
			near := slices.Contains([]string{"find_slot", "create_event", "send_email"}, likeliest.Name) && seeking.MatchString(message)
			return (near || likeliest.Name == "schedule_meeting") && inviting.MatchString(message)
		},
		"plan_days": func(message string, likeliest tools.Spec) bool {
			opening := clauseEnd.Split(message, 2)
			return likeliest.Name == "plan_days" && len(opening) > 1 && planning.MatchString(message) && len(timingOf(message, time.Now()).phrase+destinationOf(message, time.Now())) > 0
		},
		"research_brief": func(message string, likeliest tools.Spec) bool {
			t := topicOf(words.Clip(message, maxRequest))
			schedules := slices.ContainsFunc(likeliest.Params, func(p tools.Param) bool { return p.Kind == tools.Task })
			return (t.Mail || t.Path != "") && !schedules && (likeliest.Name == "research_brief" || digging.MatchString(without(strings.TrimSpace(message), polite)))
		},
	}
}

var planning = pattern(`\b(?:plan|organi[sz]e|itinerary|sort out|map out)\b`, `安排|规划|计划|行程|攻略`)
