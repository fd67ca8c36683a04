package contacts

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheNameIsWhatIsLeftOfTheAsking(t *testing.T) {
	for rest, name := range map[string]string{
		"Ola has a new email,":                 "Ola",
		"老周换邮箱了 现在是":                           "老周",
		"what is the address":                  "",
		"Ola left, what is the email for Piet": "",
	} {
		args, _ := pickName(rest)
		assert.Equal(t, name, args["name"], rest)
	}
}
