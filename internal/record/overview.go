package record

// Standing is whether somebody is served.
type Standing string

// The standings.
const (
	Owning   Standing = "owning"
	Served   Standing = "served"
	Knocking Standing = "waiting"
	Shut     Standing = "shut"
)

// Member is somebody whom the bot knows of.
type Member struct {
	// ID is their person's. It is empty for somebody who is not let in.
	ID   string
	Name string
	// Accounts are worded for a reader.
	Accounts []string
	Standing Standing
	// Schedules counts their reminders, tasks and watches.
	Schedules int
}

// Kept is a schedule or a memory, worded for its owner.
type Kept struct {
	// Kind is a schedule's.
	Kind, Text string
	// Remove is the button that cancels or forgets it, where it can be pressed outside its channel.
	Remove string
}
