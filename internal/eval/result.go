package eval

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/nod/nod/internal/disk"
	"github.com/nod/nod/locales"
)

// Result is how one variant has done so far.
type Result struct {
	Model   string `json:"model"`
	Variant string `json:"variant"`
	// Setup is a digest of the settings.
	Setup string `json:"setup"`
	// Replayed marks a run with recorded answers, whose times are not real.
	Replayed bool `json:"replayed"`
	// Planned is how many Cases there are when the run is over.
	Planned int       `json:"planned"`
	Scores  []Score   `json:"scores"`
	Suites  []Score   `json:"suites"`
	Cases   []Outcome `json:"cases"`
}

// Results are those of the variants of one run. As JSON they are the first, with the others under "against".
type Results []Result

type resultsJSON struct {
	Result
	Against []Result `json:"against,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (r Results) MarshalJSON() ([]byte, error) { return json.Marshal(resultsJSON{r[0], r[1:]}) }

// Add adds an outcome, and scores anew.
func (r *Result) Add(outcomes ...Outcome) {
	r.Cases = append(r.Cases, outcomes...)
	r.Scores, r.Suites = Summarize(r.Cases), scoreBy(r.Cases, func(o Outcome) string { return o.Suite })
}

// Has reports whether a case has been played.
func (r Result) Has(c Case) bool {
	return slices.ContainsFunc(r.Cases, func(o Outcome) bool { return o.key() == c.key() })
}

func (c Case) key() string { return Outcome{Suite: c.Suite, Name: c.Name, Apart: c.Apart}.key() }
func (o Outcome) key() string {
	return map[bool]string{true: "apart/"}[o.Apart] + o.Suite + "/" + o.Name
}

// digest changes when the case does.
func (c Case) digest() string {
	data, _ := json.Marshal(c)
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}

// Begin returns a result for each variant, with what the file at path, if any, already holds.
// It refuses a file that it could not carry on without losing outcomes, but drops those of cases that have changed.
func Begin(path string, variants []Variant, cases []Case) (Results, error) {
	results := make(Results, len(variants))
	for i, v := range variants {
		results[i] = Result{Model: v.Settings.Model.Chat, Variant: v.Name, Setup: v.setup(), Replayed: v.Replay != "", Planned: len(cases), Cases: []Outcome{}}
		results[i].Add()
	}
	earlier, err := ReadResults(path)
	if path == "" || errors.Is(err, fs.ErrNotExist) {
		return results, nil
	}
	digests := map[string]string{}
	for _, c := range cases {
		digests[c.key()] = c.digest()
	}
	for _, old := range earlier {
		i := slices.IndexFunc(results, func(r Result) bool { return r.Setup == old.Setup })
		if i < 0 || slices.ContainsFunc(old.Cases, func(o Outcome) bool { return digests[o.key()] == "" }) {
			return nil, locales.Fail(nil, "eval.other_run", "Path", path)
		}
		results[i].Add(slices.DeleteFunc(old.Cases, func(o Outcome) bool { return digests[o.key()] != o.Digest })...)
	}
	return results, err
}

// ReadResults reads what Save wrote.
func ReadResults(path string) (Results, error) {
	var read resultsJSON
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil || read.Model == "" || read.Cases == nil {
		return nil, locales.Fail(err, "eval.no_results", "Path", path)
	}
	return append(Results{read.Result}, read.Against...), nil
}

// Save replaces the file at path in one step.
func (r Results) Save(path string) error {
	err := disk.Replace(path, 0o600, func(w io.Writer) error { return json.NewEncoder(w).Encode(r) })
	if err != nil {
		return locales.Fail(err, "eval.unwritable", "Path", path, "Cause", err.Error())
	}
	return nil
}

// Sample returns n of the cases, in their order. A hash of the names chooses, so a larger sample holds a smaller one.
func Sample(cases []Case, n int) []Case {
	if n <= 0 || n >= len(cases) {
		return cases
	}
	hash := func(c Case) []byte { sum := sha256.Sum256([]byte(c.key())); return sum[:] }
	last := hash(slices.SortedFunc(slices.Values(cases), func(a, b Case) int { return bytes.Compare(hash(a), hash(b)) })[n-1])
	return slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return bytes.Compare(hash(c), last) > 0 })
}
