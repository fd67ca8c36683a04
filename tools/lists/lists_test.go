package lists_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools/lists"
)

func start(t *testing.T, options ...stagetest.Option) *stagetest.Rig {
	t.Parallel()
	return stagetest.New(t, append(options, stagetest.ModelDown)...)
}

// stored returns everybody's items, as "list: text".
func stored(r *stagetest.Rig) (all []string) {
	for _, i := range stagetest.Stored[struct {
		List struct{ Key string }
		Text string
	}](r, "list/") {
		all = append(all, i.List.Key+": "+i.Text)
	}
	return all
}

func numbered(from, to int) string {
	var items []string
	for n := from; n <= to; n++ {
		items = append(items, fmt.Sprint("screw m", n))
	}
	return fmt.Sprintf(`/tool add_to_list {"list": "shopping", "items": %q}`, strings.Join(items, ", "))
}

func TestConversations(t *testing.T) {
	for name, turns := range map[string][][2]string{
		"English": {
			{"which lists do I have", "There are no lists yet. Try: add milk to my shopping list."},
			{"add eggs, milk and bread to my shopping list", "Added to the shopping list: eggs, milk, bread"},
			{"we need to buy Egg and jam", "Added to the shopping list: jam\nAlready on the shopping list: eggs"},
			{"add tea too", "Added to the shopping list: tea"},
			{"add call the dentist tomorrow at 3 to my list", "Added to the to-do list: call the dentist tomorrow at 3"},
			{"is milk on my list?", "Yes, the shopping list has: milk"},
			{"is rice on the grocery list", "No, “rice” is not on the shopping list."},
			{"I bought the milk and rice", "Ticked off the shopping list: milk\nNot on the list: rice\n4 left."},
			{"what's on the shopping list", "Shopping list (4)\n1. eggs\n2. bread\n3. jam\n4. tea"},
			{"which lists do I have", "There are 2 lists:\n• Shopping list (4)\n• To-do list (1)"},
			{"mark calling the dentist as done", "Ticked off the to-do list: call the dentist tomorrow at 3\nNothing is left."},
			{"clear the completed items from my shopping list", "Items leave the list when you tick them off, so there are none to clear."},
			{"clear my shopping list", "Removed from the shopping list: eggs, bread, jam, tea\nNothing is left."},
		},
		"Chinese": {
			{"要买鸡蛋、牛奶和面包", "已加到购物清单：鸡蛋、牛奶、面包"},
			{"把《三体》加到书单", "已加到书单：《三体》"},
			{"购物清单里有牛奶吗", "有，购物清单里有：牛奶"},
			{"看看购物清单", "购物清单（3 项）\n1. 鸡蛋\n2. 牛奶\n3. 面包"},
			{"第二个买好了", "已从购物清单划掉：牛奶\n还剩 2 项。"},
			{"把三体从书单里删掉", "已从书单删除：《三体》\n清单空了。"},
			{"show my shopping list", "Shopping list (2)\n1. 鸡蛋\n2. 面包"},
		},
		"numbers keep their meaning until the list is shown again": {
			{"/todo pay rent, call mum, mow the lawn", "Added to the to-do list: pay rent, call mum, mow the lawn"},
			{"add tea to the shopping list", "Added to the shopping list: tea"},
			{"/todo", "To-do list (3)\n1. pay rent\n2. call mum\n3. mow the lawn"},
			{"tick off 1", "Ticked off the to-do list: pay rent\n2 left."},
			{"tick off 1", "Not on the list: #1"},
			{"tick off 2 and 9", "Ticked off the to-do list: call mum\nNot on the list: #9\n1 left."},
		},
		"a correction replaces what was added": {
			{"add milk to my shopping list", "Added to the shopping list: milk"},
			{"no, I meant oat milk", "Added to the shopping list: oat milk\nRemoved from the shopping list: milk"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			for _, turn := range turns {
				assert.Equal(t, turn[1], r.Say(turn[0]).Text(), turn[0])
			}
		})
	}
}

func TestEveryChangeCanBeUndone(t *testing.T) {
	r := start(t)
	r.Say("add tea and jam to my shopping list")
	for _, change := range []string{"/todo pay rent", "tick off tea", "remove jam from my list", "clear my shopping list"} {
		post := r.Say(change).Last()
		r.Say("show my shopping list")
		r.Tap(post, "Undo")
		assert.ElementsMatch(t, []string{"shopping: tea", "shopping: jam"}, stored(r), change)
	}
}

func TestWhereSeveralFitThePersonPicks(t *testing.T) {
	r := start(t)
	r.Say("add oat milk, goat milk, tea and jam to my shopping list")
	r.Say("/todo pay rent")

	question := r.Say("tick off milk and tea").Last()
	assert.Equal(t, []string{"oat milk", "goat milk"}, question.Labels())
	assert.Len(t, stored(r), 5)
	assert.Contains(t, r.Tap(question, "goat").Text(), "goat milk, tea")

	assert.Equal(t, []string{"jam"}, r.Say("remove apricot jam from my list").Last().Labels(), "a near miss is only offered")

	assert.Equal(t, []string{"Everything (2)"}, r.Say(`/tool remove_from_list {"items": "bin the shopping list", "list": "shopping"}`).Last().Labels())

	r.Tap(r.Say("clear my list").Last(), "Shopping")
	assert.Equal(t, []string{"todo: pay rent"}, stored(r))
}

func TestALongListComesInPagesWhoseButtonsTick(t *testing.T) {
	r := start(t)
	r.Say(numbered(1, 30))
	stale := r.Say("show my shopping list").Last()
	first := r.Say("show my shopping list").Last()
	require.Len(t, first.Buttons, 13)

	second := r.Tap(first, "More (18)").Last()
	ticked := r.Tap(second, "✓ 13.").Last()

	assert.Equal(t, first.ID, ticked.Edit)
	assert.Contains(t, ticked.Text, "Ticked off the shopping list: screw m13\n\nShopping list (29)\n13. screw m14\n")
	r.Restart(0)
	assert.Contains(t, r.Say("tick off 1 and 13").Text(), "screw m1, screw m14")
	assert.Contains(t, r.Tap(stale, "✓ 1.").Text(), "off the list already")
	assert.Len(t, stored(r), 27)
}

func TestAChannelSharesItsListAndSeesNobodysOwn(t *testing.T) {
	r := start(t)
	r.Say("/todo see the doctor")
	r.Tell(stage.InChannel("family", stage.Owner, "/todo mow the lawn"))

	shown := r.Tell(stage.InChannel("family", stage.Owner, "/todo")).Last()

	assert.Equal(t, "To-do list (1)\n1. mow the lawn", shown.Text)
	assert.Equal(t, "There is nothing on the to-do list.", r.Tell(stage.Direct(stage.Guest, "/todo")).Text())
	r.Tell(r.TapOf(stage.Guest, shown, "✓ 1."))
	assert.Equal(t, []string{"todo: see the doctor"}, stored(r))
}

func TestWhereChangesAskFirstTheCommandAsksOnlyToAdd(t *testing.T) {
	r := start(t, stagetest.With(func(o *app.Options) { o.Settings.Confirm.Local = true }))

	card := r.Say("/todo pay rent").Last()

	assert.Empty(t, stored(r))
	r.Tap(card, "Add")
	assert.Equal(t, "To-do list (1)\n1. pay rent", r.Say("/todo").Text())
}

func TestAnotherToolsTodoIsOneItem(t *testing.T) {
	r := start(t)
	for _, text := range []string{"Re: tea, jam\nand pay rent", strings.Repeat("长", 400)} {
		request := lists.AddTodo(text)
		r.Say("/tool " + request.Tool + " " + string(request.Args))
	}
	assert.ElementsMatch(t, []string{"todo: Re: tea, jam and pay rent", "todo: " + strings.Repeat("长", 299) + "…"}, stored(r))
}

func TestPastALimitNothingIsAdded(t *testing.T) {
	r := start(t)
	assert.Contains(t, r.Say("/todo "+strings.Repeat("a", 301)).Text(), "300 characters")
	assert.Contains(t, r.Say("add tea to my "+strings.Repeat("a", 41)+" list").Text(), "40 characters")
	assert.Contains(t, r.Say(numbered(1, 101)).Text(), "100 items")
	assert.Empty(t, stored(r))

	for n := 0; n < 500; n += 100 {
		assert.Contains(t, r.Say(numbered(n+1, n+100)).Text(), "and 88 more")
	}
	assert.Contains(t, r.Say(numbered(501, 501)).Text(), "500 items")
	for n := 1; n < 50; n++ {
		r.Tell(stage.Direct(stage.Owner, fmt.Sprintf(`/tool add_to_list {"list": "box %d", "items": "tape"}`, n)))
	}
	assert.Contains(t, r.Say("/todo pay rent").Text(), "50 lists")
	assert.Len(t, stored(r), 549)
}
