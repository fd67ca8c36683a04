package sites

import (
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/textfile"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	maxSites  = 2000
	maxFileMB = 2
)

// list is the sites to check, each once.
type list struct {
	URLs []string `json:"urls"`
	File string   `json:"file,omitempty"`
	skipped
	seen map[string]bool
}

// skipped is what a list held besides addresses.
type skipped struct {
	Skipped      int    `json:"skipped,omitempty"`
	FirstSkipped string `json:"first_skipped,omitempty"`
}

func (s skipped) note(lang locales.Lang) []string {
	if s.Skipped == 0 {
		return nil
	}
	return []string{lang.T("check_sites.skipped", "Count", s.Skipped, "First", s.FirstSkipped)}
}

func (l *list) add(addresses ...egress.Address) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	for _, address := range addresses {
		if !l.seen[address.Key()] {
			l.seen[address.Key()] = true
			l.URLs = append(l.URLs, address.Whole())
		}
	}
}

func (l *list) skip(text string) {
	if l.Skipped++; l.Skipped == 1 {
		l.FirstSkipped = words.Clip(words.OneLine(text), 40)
	}
}

// listOf gathers the addresses that are typed and those in a file. With neither, it takes the message's one attachment.
func listOf(caller tools.Caller, typed []string, file string) (list, error) {
	var l list
	for _, text := range typed {
		l.readTyped(text)
	}
	if len(typed) == 0 && file == "" && len(caller.Files) == 1 && !caller.FilesAreOld {
		file = caller.Files[0].Name
	}
	if file != "" {
		l.File = path.Base(strings.ReplaceAll(file, `\`, "/"))
		text, err := attachedText(caller, l.File)
		if err != nil {
			return list{}, err
		}
		l.readFile(text)
	}
	missing := &tools.Error{Code: tools.Missing, Param: "urls", Hint: "give web addresses in urls, or an attached list in file"}
	switch {
	case len(l.URLs) > maxSites:
		return list{}, failed(caller.Lang.T("check_sites.too_many", "Count", len(l.URLs), "Limit", maxSites), fmt.Sprintf("at most %d sites", maxSites))
	case len(l.URLs) > 0:
		return l, nil
	case l.File != "":
		missing.Text = caller.Lang.T("check_sites.none_in_file", "Name", l.File)
	case l.Skipped > 0:
		missing.Text = caller.Lang.T("egress.no_address", "Text", l.FirstSkipped)
	}
	return list{}, missing
}

// attachedText reads an attachment, and no other file.
func attachedText(caller tools.Caller, name string) (string, error) {
	i := slices.IndexFunc(caller.Files, func(f tools.File) bool { return strings.EqualFold(f.Name, name) })
	if i < 0 {
		return "", failed(caller.Lang.T("check_sites.no_file", "Name", words.Clip(name, 60)), "file must be the name of an attachment")
	}
	file, err := os.Open(caller.Files[i].Path)
	if err != nil {
		return "", failed(caller.Lang.T("check_sites.no_file", "Name", name), "the attachment is gone")
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileMB<<20+1))
	if len(data) > maxFileMB<<20 {
		return "", failed(caller.Lang.T("check_sites.large_file", "Name", name, "Limit", maxFileMB), "the file is too large")
	}
	text := textfile.Decode(data)
	if err != nil || strings.ContainsRune(text, 0) || slices.Contains([]string{".xlsx", ".docx", ".pdf"}, strings.ToLower(path.Ext(name))) {
		return "", failed(caller.Lang.T("check_sites.not_text", "Name", name), "the file is not text")
	}
	return text, nil
}

func failed(text, hint string) *tools.Error {
	return &tools.Error{Code: tools.Failed, Text: text, Hint: hint}
}
