package configs

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const declared = `tools:
  stock:
    description: Look up stock.
    url: https://example.org/items/{sku}
    headers:
      X-Key: ${STOCK_KEY}
    body:
      site: {site}
      zip: 01234
      limit: 5
    arguments:
      sku:
      site: {optional: yes, choices: "north, south"}
mcp:
  wiki:
    command: wiki-mcp
`

func TestADeclarationIsReadAsPeopleWriteIt(t *testing.T) {
	s := mustLoad(t, files{"nod/nod.yaml": declared, "nod/.env": "STOCK_KEY=s3cret-key"})

	tool := s.Own.HTTP[0]
	assert.Equal(t, map[string]any{"site": "{site}", "zip": "01234", "limit": 5}, tool.Body)
	assert.True(t, tool.Arguments[1].Optional)
	assert.Equal(t, []string{"north", "south"}, tool.Arguments[1].Choices)
	assert.Contains(t, s.Secrets(), "s3cret-key")
	assert.Empty(t, s.Warnings)
}

func TestAnUnsetVariableIsOnlyAWarning(t *testing.T) {
	s := mustLoad(t, files{"nod/nod.yaml": declared})
	require.Len(t, s.Warnings, 1)
	assert.ErrorContains(t, s.Warnings[0], "nod.yaml:2: the variable STOCK_KEY is not set")
}

func TestAWrongDeclarationIsRefusedWithItsLineAndCause(t *testing.T) {
	for _, c := range [][3]string{
		{"description:", "descr:", ":3: there is no setting tools.stock.descr"},
		{"    description: Look up stock.\n", "", ":2: tools.stock has no description"},
		{"example.org/items/{sku}", "{sku}.example.org/", ":2: the url of tools.stock"},
		{"https://", "", ":2: the url of tools.stock"},
		{"/{sku}", "/{code}", ":2: tools.stock uses “code”"},
		{"/{sku}", "/all", ":12: tools.stock never sends its argument “sku”"},
		{"      sku:", "      sku: {optional: true}", ":12: “sku” is in the path"},
		{"      sku:", "      sku: {type: intger}", ":12). Use one of: string"},
		{"      sku:", "      sku: integer", ":12: tools.stock.arguments.sku needs keys"},
		{"      sku:", "      site:", ":13. Remove one"},
		{"    body:", "    method: GET\n    body:", ":2: tools.stock has a body"},
		{"    body:", "    allow: ben\n    body:", ":2: tools.stock cannot allow “ben”"},
		{"X-Key: $", "X-Key:$", ":6: tools.stock.headers needs “name: value”"},
		{"  wiki:", "  - wiki:", ":15: mcp needs “name: value”"},
		{"command: wiki-mcp", "args: [a]", ":15: mcp.wiki needs either command"},
		{"mcp:", "requests:\n  hosts: https://example.org/x\nmcp:", "is not a host"},
	} {
		t.Run(c[2], func(t *testing.T) {
			_, err := load(t, files{"nod/nod.yaml": strings.Replace(declared, c[0], c[1], 1)})
			assert.ErrorContains(t, err, c[2])
		})
	}
}
