package files

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/tools"
)

func TestAPartOfAFileIsChanged(t *testing.T) {
	const text = "- milk\nbuttermilk, tea\n牛奶、鸡蛋\n"
	for message, want := range map[string]string{
		"swap Milk for $1 cream in shop.txt": "- $1 cream\nbuttermilk, tea\n牛奶、鸡蛋\n",
		"take milk off shop.txt please":      "buttermilk, tea\n牛奶、鸡蛋\n",
		"remove tea from shop.txt":           "- milk\nbuttermilk\n牛奶、鸡蛋\n",
		"shop.txt also needs jam":            text + "jam\n",
		"把shop.txt里的牛奶换成豆浆":                  "- milk\nbuttermilk, tea\n豆浆、鸡蛋\n",
		"把牛奶从shop.txt里删掉":                    "- milk\nbuttermilk, tea\n鸡蛋\n",
		"shop.txt里再添个面包":                     text + "面包\n",
		"把shop.txt里的内容换成面包":                  "面包",
	} {
		d := newDesk(t, "shop.txt", text)
		d.run("write_file", message, dictated(message))
		assert.Equal(t, want, string(d.run("send_file", "", pathArgs{"shop.txt"}).Files[0].Content), message)
	}
	d := newDesk(t, "shop.txt", text)
	_, err := d.prepare("write_file", "", dictated("remove jam from shop.txt"))
	require.ErrorContains(t, err, "does not have “jam”")
	_, err = d.prepare("write_file", "", dictated("remove jam from other.txt"))
	require.ErrorContains(t, err, "other.txt")
}

func TestChangesAreKnownByTheirForm(t *testing.T) {
	d := newDesk(t)
	for message, want := range map[string]string{
		"i no longer need a.pdf": "delete_file", "a.txt用不着了，删掉吧": "delete_file",
		"a.txt is vague, name it b.txt": "move_file", "把a.pdf丢到发票文件夹": "move_file",
		"delete milk from a.txt": "write_file", "删掉a.txt里的牛奶": "write_file",
		"remind me to move a.txt into the tax folder": "", "a.txt别删了": "", "remove example.org": "",
		"给a.txt加密": "", "a.txt里加了什么": "read_file", "新建 购物.txt，内容是茶": "write_file", "drop duplicates from a.csv": "", "move a.txt to the trash": "",
		"save a.txt in the tax folder": "", "a.txt is fine, don't delete it": "",
	} {
		got := ""
		for _, spec := range d.Specs() {
			if spec.Claims != nil && spec.Claims(message, tools.Spec{}) {
				got += spec.Name
			}
		}
		assert.Equal(t, want, got, message)
	}
}
