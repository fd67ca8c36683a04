package planning

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// sight is a place whose name stands in a search's result.
type sight struct{ name, link string }

var (
	guideWords = pattern(`\d|\b(?:best|top|things|guide|itinerar\w+|attractions|sights|must|what to|where to|visit|travel|tourism|hotels?|flights?|tours?)\b`, `攻略|必去|必玩|景点|推荐|排[名行]|十大|大全|旅游|好玩|酒店|机票`)
	sightWords = pattern(`\b(?:museum|gallery|park|gardens?|castle|palace|temple|shrine|cathedral|church|abbey|tower|bridge|square|market|lake|beach|zoo|aquarium|monastery|quarter|wall)\b`, `(?:[馆院园寺塔湖山宫街巷桥岛祠庙陵楼滩墙]|古镇|古城|基地|湿地)$`)
	siteName   = pattern(`\s+[-–—|·]\s.*`, `[_|｜：(（].*`, `:\s.*`, `-\p{Han}.*`)
)

// sightsIn returns up to some places: those that results are titled after, then those that the model copies from the others.
func sightsIn(ctx context.Context, m tools.Model, hits []search.Hit, city string, wanted int) []sight {
	const maxRead, maxName = 4, 40
	var sights []sight
	add := func(name, link string) {
		has := func(s sight) bool {
			return words.HasAny(s.name, []string{name}) || words.HasAny(name, []string{s.name})
		}
		letters := []rune(name)
		if len(letters) > 1 && len(letters) <= maxName && !unicode.IsLower(letters[0]) && !guideWords.MatchString(name) && !words.HasAny(city, []string{name}) && !slices.ContainsFunc(sights, has) {
			sights = append(sights, sight{name, link})
		}
	}
	var others []search.Hit
	var text []string
	for _, hit := range hits {
		if name := without(hit.Title, siteName); sightWords.MatchString(name) && !guideWords.MatchString(name) {
			add(name, hit.URL)
		} else if hit.Snippet != "" && len(others) < maxRead {
			others, text = append(others, hit), append(text, words.Clip(hit.Snippet, 160))
		}
	}
	if len(sights) < wanted && len(others) > 0 && m != nil {
		answer, _ := m.Ask(ctx, tools.Question{ // without an answer there are only fewer places
			Instruction: "Copy the names of the sights that a tourist can visit from the text, exactly as written.",
			Examples:    [][2]string{{"Start at the Rijksmuseum, then cycle to Vondelpark. Amsterdam is busy in May.", `["Rijksmuseum","Vondelpark"]`}, {"来苏州一定要去拙政园和虎丘，晚上可以吃面。", `["拙政园","虎丘"]`}},
			Text:        strings.Join(text, "\n"), Format: json.RawMessage(`{"type":"array","items":{"type":"string"},"maxItems":6}`), MaxTokens: 70,
		})
		names, _ := decoded[[]string](answer)
		for _, name := range names {
			for _, hit := range others {
				if span, ok := words.Locate(hit.Snippet, name); ok {
					add(span.Text, hit.URL)
				}
			}
		}
	}
	return sights[:min(len(sights), wanted)]
}
