package condition

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/flow"
)

func result(t *testing.T, data string) []flow.Value {
	var value flow.Value
	require.NoError(t, json.Unmarshal([]byte(data), &value.Data))
	return []flow.Value{value}
}

func TestRowsAreJudgedOrRefused(t *testing.T) {
	const (
		flags   = `[{"low_stock":true,"id":1,"left":2},{"low_stock":false,"id":2,"left":50}]`
		states  = `{"orders":[{"status":"late"},{"status":"shipped"}]}`
		minimum = `[{"stock":2,"reorder_level":5},{"stock":9,"reorder_level":5}]`
		figures = `[{"price":2,"stock":30},{"price":40,"stock":1}]`
	)
	first, second := []bool{true, false}, []bool{false, true}
	for _, c := range []struct {
		data, text string
		want       []bool
	}{
		{flags, "are low", first}, {flags, "are not low", second}, {flags, "库存不足", first}, {flags, "are below 10", first}, {flags, "少于10", first},
		{states, "are late", first}, {states, "are not shipped", first}, {states, "are lost", []bool{false, false}},
		{minimum, "are low", first}, {figures, "have stock under 5", second},
		{figures, "are under 5", nil}, {figures, "are low", nil}, {states, "are not interesting", nil}, {states, "丢了", nil},
	} {
		var got []bool
		for _, f := range judgeRows(c.text, rowsOf(result(t, c.data))) {
			got = append(got, f.passes)
		}
		assert.Equal(t, c.want, got, c.text)
	}
}

func TestValuesArePickedByNameOrKind(t *testing.T) {
	found := result(t, `{"hits":[{"id":7,"title":"Mug","url":"https://a.example"},{"id":8,"title":"Lamp","url":"https://b.example"}]}`)
	assert.Equal(t, []any{7.0, 8.0}, Wanted{Name: "product_id", Kind: "integer"}.pick(found))
	assert.Equal(t, []any{"https://a.example"}, Wanted{Name: "page", Kind: "link", Limit: 1}.pick(found))
	assert.Equal(t, []any{"Mug", "Lamp"}, Wanted{Name: "items", Kind: "piece"}.pick(found))
	assert.Empty(t, Wanted{Name: "sku", Kind: "name"}.pick(found), "a title is no code")
}
