package bot_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/testserver"
)

func TestAStopThatAnotherNodeTakesEndsTheModelsCall(t *testing.T) {
	t.Parallel()
	r := stagetest.New(t, stagetest.OpenPlanner, stagetest.OnPostgres(testserver.Postgres(t).Database(t)))
	r.Model.Queue(fakeollama.Answer{Block: make(chan struct{})}, stagetest.Says("They hold hands."))
	r.Post(stage.Direct(stage.Owner, "tell me a story"))
	r.Until("the model's call", func() bool { return len(r.Model.Requests()) == 1 })

	other, err := app.Open(r.Options)
	require.NoError(t, err)
	defer other.Close()
	_, err = other.Bot.Accept(t.Context(), stage.Platform, stage.Direct(stage.Owner, "/stop"))
	require.NoError(t, err)
	assert.Contains(t, r.Say("tell me about otters").Text(), "They hold hands.")
}
