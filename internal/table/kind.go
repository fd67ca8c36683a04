package table

import (
	"math"
	"slices"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

var dateName = lazy.Compile(`(?i:(\b|_)(date|day|datum)$|^date(\b|_))|Date$|日期|时间$`)

// Excel counts days from here. A column of dates that lost its format holds such counts.
var excelEpoch = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)

// typist gives a table's columns their kinds.
type typist struct {
	*Table
	lines     []int
	stated    []Spelling
	separator byte
}

// survey is a column read in both of two ways.
type survey struct {
	column   *Column
	kind     Kind
	readings [2]Spelling
	values   [2][]float64
	// only counts the cells that one reading alone fits.
	only [2]int
	// open is the first row whose readings differ, or -1.
	open  int
	units []string
}

func (t typist) run() {
	var surveys []*survey
	shown := map[Spelling]bool{}
	for _, c := range t.Columns {
		s := surveyNumbers(c)
		if s == nil {
			s = surveyDates(c)
		}
		if s != nil {
			surveys = append(surveys, s)
			for i, reading := range s.readings {
				shown[reading] = shown[reading] || s.only[i] > 0
			}
		}
	}
	for _, s := range surveys {
		if len(s.units) > 1 {
			t.note(locales.Fail(nil, "table.mixed_units", "Column", s.column.Name, "First", s.units[0], "Second", s.units[1]))
		} else if reading, sure := t.choose(s, shown); sure {
			t.convert(s, reading)
		} else {
			t.doubt(s)
		}
	}
}

// choose picks a reading by the column's own cells, else by what is stated, else by the other columns.
func (t typist) choose(s *survey, shown map[Spelling]bool) (reading int, sure bool) {
	own := [2]bool{s.only[0] > 0, s.only[1] > 0}
	stated := [2]bool{slices.Contains(t.stated, s.readings[0]), slices.Contains(t.stated, s.readings[1])}
	for _, fits := range [][2]bool{own, stated, {shown[s.readings[0]], shown[s.readings[1]]}} {
		if fits[0] != fits[1] {
			return slices.Index(fits[:], true), true
		}
		if own[0] && own[1] && stated[0] == stated[1] {
			return 0, s.open < 0
		}
	}
	// Semicolons are the mark of a place that writes decimal commas.
	return 0, s.open < 0 || s.kind == Number && t.separator != ';'
}

func (t typist) doubt(s *survey) {
	c := s.column
	cause := locales.Fail(nil, "table.doubt."+string(s.kind), "Column", c.Name, "Line", t.lines[s.open], "Value", c.Texts[s.open])
	t.Doubts = append(t.Doubts, Doubt{Column: c, Cause: cause, Readings: s.readings})
}

func (t typist) note(note *locales.Error) { t.Notes = append(t.Notes, note) }

func (t typist) convert(s *survey, reading int) {
	c, values := s.column, s.values[reading]
	unread, first := 0, 0
	for i := len(values) - 1; i >= 0; i-- {
		if math.IsNaN(values[i]) {
			values[i] = s.values[1-reading][i]
		}
		if math.IsNaN(values[i]) && !isMissing(c.Texts[i]) {
			unread, first = unread+1, i
		}
	}
	if unread > 0 {
		value := []rune(c.Texts[first])
		t.note(locales.Fail(nil, "table.unread", "Count", unread, "Column", c.Name, "Line", t.lines[first], "Value", string(value[:min(len(value), 30)])))
	}
	c.Kind, c.Values, c.Texts = s.kind, values, nil
	if len(s.units) > 0 {
		c.Unit = s.units[0]
	} else if c.Kind == Number && dateName.MatchString(c.Name) && Min.Of(values) > 30_000 && Max.Of(values) < 60_000 {
		c.Kind = Date
		for i, days := range values {
			values[i] = float64(excelEpoch.Unix()) + math.Round(days*86400)
		}
	}
}

// fill reads every cell. It returns nil if over a third of them are of another kind.
func (s *survey) fill(read func(cell string) (values [2]float64, fits [2]bool)) *survey {
	cells, good, bad := s.column.Texts, 0, 0
	s.open = -1
	for row, cell := range cells {
		var values [2]float64
		var fits [2]bool
		if !isMissing(cell) {
			if values, fits = read(cell); fits[0] || fits[1] {
				good++
			} else if bad++; bad > 200+good {
				return nil
			}
		}
		for i := range fits {
			if !fits[i] {
				values[i] = math.NaN()
			} else if !fits[1-i] {
				s.only[i]++
			}
			s.values[i] = append(s.values[i], values[i])
		}
		if s.open < 0 && fits[0] && fits[1] && values[0] != values[1] {
			s.open = row
		}
	}
	if good == 0 || bad*2 > good {
		return nil
	}
	return s
}

func surveyNumbers(c *Column) *survey {
	s := &survey{column: c, kind: Number, readings: [2]Spelling{DecimalPoint, DecimalComma}}
	codes, compactDates := false, dateName.MatchString(c.Name)
	result := s.fill(func(cell string) (values [2]float64, fits [2]bool) {
		f, ok := splitNumber(cell)
		if !ok {
			return values, fits
		}
		codes, compactDates = codes || f.isCode(), compactDates && len(cell) == len("20060102")
		if f.unit != "" && len(s.units) < 2 && !slices.Contains(s.units, f.unit) {
			s.units = append(s.units, f.unit)
		}
		values[0], fits[0] = f.value('.')
		values[1], fits[1] = f.value(',')
		return values, fits
	})
	if codes || compactDates && surveyDates(c) != nil {
		return nil
	}
	return result
}

func surveyDates(c *Column) *survey {
	s := &survey{column: c, kind: Date, readings: [2]Spelling{MonthFirst, DayFirst}}
	named := dateName.MatchString(c.Name)
	return s.fill(func(cell string) (values [2]float64, fits [2]bool) {
		if named && len(cell) == len("20060102") {
			if t, err := time.Parse("20060102", cell); err == nil {
				cell = t.Format(time.DateOnly)
			}
		}
		if date, ok := splitDate(cell); ok {
			values[0], fits[0] = date.value(MonthFirst)
			values[1], fits[1] = date.value(DayFirst)
		}
		return values, fits
	})
}
