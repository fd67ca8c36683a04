package lists

import (
	"slices"

	"github.com/nod/nod/internal/lazy"
)

// goods matches what households buy all the time, by the word that names its kind.
var goods = lazy.Compile(`(?i)\b(?:milk|egg|bread|butter|cheese|yogh?urt|cream|rice|pasta|noodle|flour|sugar|salt|pepper|oil|vinegar|sauce|ketchup|mayo|jam|honey|cereal|oat|` +
	`coffee|tea|juice|beer|wine|soda|coke|biscuit|cookie|crisp|chip|snack|chocolate|nut|bagel|tortilla|chicken|beef|pork|lamb|mince|bacon|ham|sausage|fish|salmon|tuna|tofu|` +
	`fruit|apple|banana|orange|lemon|lime|grape|pear|\w*berrie|avocado|veg|veggie|vegetable|potato|tomato|onion|garlic|ginger|carrot|lettuce|spinach|broccoli|cucumber|mushroom|bean|` +
	`soap|shampoo|toothpaste|deodorant|detergent|bleach|tissue|towel|(?:toilet|loo|kitchen) (?:paper|roll)|(?:bin|trash) bag|foil|sponge|batterie|bulb|nappie|diaper|wipe|(?:cat|dog) food)(?:e?s)?$|` +
	`(?:[奶蛋米面油盐醋糖酱茶酒肉鱼虾菜果瓜豆椒葱姜蒜菇纸皂]|面包|面粉|面条|馒头|饺子|生抽|老抽|咖啡|可乐|果汁|饮料|矿泉水|零食|饼干|薯片|排骨|鸡翅|豆腐|香蕉|橙子|橘子|葡萄|草莓|西红柿|番茄|萝卜|` +
	`牙膏|牙刷|洗发水|沐浴露|洗衣液|洗洁精|纸巾|湿巾|垃圾袋|保鲜膜|电池|尿不湿|[猫狗]粮|猫砂)$`)

// chore begins a task that ends in goods: "bake bread".
var chore = lazy.Compile(`(?i)^(?:bake|cook|boil|defrost|change|replace|charge|fold|plant|put|throw|bring)\s|^[煮炒蒸烤炖腌换喂浇扔带晒拿送吃喝泡]`)

func isTask(text string) bool {
	return taskVerb.MatchString(text) && !goodsOnly(text) || chore.MatchString(text)
}

// goodsOnly reports a text that is just the name of goods, though it may begin as a verb does: 洗衣液.
func goodsOnly(text string) bool { return goods.FindString(text) == text }

// areGoods reports items that are things to buy, and no tasks.
func areGoods(items []string) bool {
	return slices.ContainsFunc(items, goods.MatchString) && !slices.ContainsFunc(items, isTask)
}
