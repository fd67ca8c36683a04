package agenda

// The hidden tools that make several entries at once, and the most that they take.
const (
	SetSeveralTool    = "set_reminders"
	CreateSeveralTool = "create_events"
	MaxSeveral        = 30
)

// Several is the arguments of both: a time for each text.
type Several struct {
	Texts []string `json:"texts" kind:"id"`
	Times []string `json:"times" kind:"id"`
}

// Valid reports whether the lists match, and are within the limit.
func (s Several) Valid() bool { return len(s.Texts) == len(s.Times) && len(s.Texts) <= MaxSeveral }
