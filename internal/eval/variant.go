package eval

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
)

// Variant is one way to play the cases, to be shown beside others.
type Variant struct {
	// Name heads its column, and tells it from others that have the same Settings.
	Name     string
	Settings configs.Settings
	Options  []func(*app.Options)
	// Replay, if set, is the folder of recorded answers.
	Replay string
}

// Play plays one case in this way.
func (v Variant) Play(ctx context.Context, c Case) (Outcome, error) {
	return Play(ctx, v.Settings, c, append([]func(*app.Options){func(o *app.Options) { o.Recorded = v.Replay }}, v.Options...)...)
}

// setup is the same for two variants whose outcomes may be added up.
func (v Variant) setup() string {
	data, _ := json.Marshal([]any{v.Name, v.Settings.Model, v.Settings.Run.Plans, v.Replay != ""})
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}
