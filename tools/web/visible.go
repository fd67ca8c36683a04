package web

import (
	"slices"
	"strings"

	"github.com/go-shiori/dom"
	"golang.org/x/net/html"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// maxStrikeRules bounds how many of a page's style rules are tried on it.
const maxStrikeRules = 30

// gap parts two stretches of a block that must not be read as one.
const gap = "¦"

var (
	unseenTags = setOf("title script style noscript template svg iframe object canvas audio video select datalist")
	blockTags  = setOf("address article aside blockquote br button caption dd details dialog div dl dt fieldset figcaption figure " +
		"footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul")
	asideTags  = setOf("nav aside footer")
	struckTags = setOf("del s strike")

	hiddenStyle = lazy.Compile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
	struckName  = lazy.Compile(`(?i)line-?through|strike|(?:^|[^a-z])(?:old|was|orig[a-z]*|list|market|before|compare(?:.?at)?)[-_]*price|price[-_]*(?:old|was|orig|before|compare)`)
	asideName   = lazy.Compile(`(?i)^(?:related|recommend|similar|upsell|cross-?sell|mini-?cart|sidebar)`)
	centsName   = lazy.Compile(`(?i)cents|fraction|decimal`)
	// plainSelector leaves out what can take any time to match: long chains, siblings and pseudo-classes.
	plainSelector = lazy.Compile(`^(?:[\w.#-]+(?:[\s>]+[\w.#-]+){0,2}(?:\s*,\s*|$))+$`)
	twoDigits     = lazy.Compile(`^\d\d$`)
)

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

// block is one line of a page, as a browser would set it.
type block struct {
	text string
	// current is the text without what is struck out.
	current string
	// aside reports a menu, a footer or other products; priced, that the markup calls something here a price.
	aside, priced bool
	disabled      bool
}

// setting is what an element passes on to all within it.
type setting struct{ struck, aside, priced, pre, disabled bool }

// sight is what a person sees of a page.
type sight struct {
	blocks []block
	// struck is all the text that is struck out.
	struck   strings.Builder
	elements int
	// properties are the microdata elements that are neither struck out nor aside.
	properties []*html.Node

	struckByRule  map[*html.Node]bool
	open          block
	text, current strings.Builder
}

func look(root *html.Node) *sight {
	s := &sight{struckByRule: struckByRule(root)}
	s.walk(root, setting{})
	s.endBlock()
	return s
}

// struckByRule finds the elements that the page's own style sheets strike out.
func struckByRule(root *html.Node) map[*html.Node]bool {
	struck, tried := map[*html.Node]bool{}, 0
	for _, style := range dom.GetElementsByTagName(root, "style") {
		for rule := range strings.SplitSeq(dom.TextContent(style), "}") {
			parts := strings.Split(rule, "{")
			if len(parts) < 2 || !strings.Contains(parts[len(parts)-1], "line-through") || tried == maxStrikeRules {
				continue
			}
			tried++
			if selector := strings.TrimSpace(parts[len(parts)-2]); len(selector) < 300 && plainSelector.MatchString(selector) {
				for _, node := range dom.QuerySelectorAll(root, selector) {
					struck[node] = true
				}
			}
		}
	}
	return struck
}

func (s *sight) walk(node *html.Node, within setting) {
	if node.Type == html.TextNode {
		s.write(node, within)
		return
	}
	tag := dom.TagName(node)
	s.elements++
	if unseenTags[tag] || dom.HasAttribute(node, "hidden") || hiddenStyle.MatchString(dom.GetAttribute(node, "style")) {
		return
	}
	within = s.enter(node, within)
	if dom.HasAttribute(node, "itemprop") && !within.struck && !within.aside {
		s.properties = append(s.properties, node)
	}
	if blockTags[tag] {
		s.endBlock()
		defer s.endBlock()
	}
	if tag == "td" || tag == "th" {
		s.text.WriteString(" ")
		s.current.WriteString(" ")
	}
	if tag == "input" && slices.Contains([]string{"submit", "button"}, dom.GetAttribute(node, "type")) {
		s.endBlock()
		s.add(dom.GetAttribute(node, "value"), within)
		s.endBlock()
	}
	for child := range node.ChildNodes() {
		s.walk(child, within)
	}
}

func (s *sight) enter(node *html.Node, within setting) setting {
	tag := dom.TagName(node)
	if tag == "html" || tag == "body" { // their classes describe the layout
		return within
	}
	names := strings.Fields(dom.ClassName(node) + " " + dom.ID(node))
	within.struck = within.struck || struckTags[tag] || s.struckByRule[node] || dom.GetAttribute(node, "data-a-strike") == "true" ||
		slices.ContainsFunc(names, struckName.MatchString) || strings.Contains(dom.GetAttribute(node, "style"), "line-through")
	within.aside = within.aside || asideTags[tag] || slices.ContainsFunc(names, asideName.MatchString)
	within.priced = within.priced || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(name), "price") })
	within.pre = within.pre || tag == "pre"
	within.disabled = within.disabled || dom.HasAttribute(node, "disabled")
	return within
}

func (s *sight) write(node *html.Node, within setting) {
	if within.pre {
		for i, line := range strings.Split(node.Data, "\n") {
			if i > 0 {
				s.endBlock()
			}
			s.add(line, within)
		}
		return
	}
	// Digits in neighbouring elements are two numbers, unless the second are raised cents.
	if before := s.current.String(); before != "" && node.Data != "" && isDigit(before[len(before)-1]) && isDigit(node.Data[0]) && !within.struck {
		joint := gap
		if twoDigits.MatchString(node.Data) && (dom.TagName(node.Parent) == "sup" || centsName.MatchString(dom.ClassName(node.Parent))) {
			joint = "."
		}
		s.current.WriteString(joint)
	}
	s.add(node.Data, within)
}

func (s *sight) add(text string, within setting) {
	s.text.WriteString(text)
	if within.struck {
		s.struck.WriteString(text)
		s.current.WriteString(gap)
		return
	}
	s.current.WriteString(text)
	if strings.TrimSpace(text) != "" {
		s.struck.WriteString(" ")
		s.open.aside, s.open.priced, s.open.disabled = within.aside, s.open.priced || within.priced, within.disabled
	}
}

func (s *sight) endBlock() {
	if s.open.text = words.Flat(s.text.String()); s.open.text != "" {
		s.open.current = words.Flat(s.current.String())
		s.blocks = append(s.blocks, s.open)
		s.struck.WriteString(" ")
	}
	s.open = block{}
	s.text.Reset()
	s.current.Reset()
}

// central returns the blocks that are the page's own matter.
func (s *sight) central() []block {
	return slices.DeleteFunc(slices.Clone(s.blocks), func(b block) bool { return b.aside })
}

func join(blocks []block) string {
	lines := make([]string, len(blocks))
	for i, b := range blocks {
		lines[i] = b.text
	}
	return strings.Join(lines, "\n")
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
