package sandbox

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"

	"github.com/nod/nod/internal/table"
)

type function func(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error)

// library returns all that code can reach beside the language itself.
func (s *session) library() starlark.StringDict {
	names := starlark.StringDict{"math": starmath.Module, "rows": starlark.NewList(nil)}
	tables := starlark.NewDict(0)
	names["tables"] = tables
	for i, t := range s.Tables {
		// Rows take many times the room of columns, so they are built only for code that names them.
		if strings.Contains(s.Code, "tables") || i == 0 && strings.Contains(s.Code, "rows") {
			rows := rowsOf(t)
			_ = tables.SetKey(starlark.String(t.Name), rows) // a string is always a valid key
			if i == 0 {
				names["rows"] = rows
			}
		}
	}
	for name, f := range map[string]function{
		"column": s.column, "bar": s.plot, "line": s.plot, "scatter": s.plot, "corr": correlate, "round": round, "pow": power,
		"sum": sum, "mean": measure, "median": measure, "stdev": measure,
	} {
		names[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			return f(name, args, named)
		})
	}
	return names
}

func rowsOf(t *table.Table) *starlark.List {
	keys, rows := make([]starlark.Value, len(t.Columns)), make([]starlark.Value, t.Rows)
	for i, c := range t.Columns {
		keys[i] = starlark.String(c.Name)
	}
	for row := range rows {
		cells := starlark.NewDict(len(keys))
		for i, c := range t.Columns {
			_ = cells.SetKey(keys[i], valueOf(c.Cell(row))) // a string is always a valid key
		}
		rows[row] = cells
	}
	return starlark.NewList(rows)
}

func valueOf(cell any) starlark.Value {
	switch cell := cell.(type) {
	case string:
		return starlark.String(cell)
	case int64:
		return starlark.MakeInt64(cell)
	case float64:
		if !math.IsNaN(cell) {
			return starlark.Float(cell)
		}
	}
	return starlark.None
}

func (s *session) column(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var wanted, within string
	if err := starlark.UnpackArgs(name, args, named, "name", &wanted, "table?", &within); err != nil {
		return nil, err
	}
	var known []string
	for _, t := range s.Tables {
		for _, c := range t.Columns {
			if known = append(known, c.Name); strings.EqualFold(c.Name, wanted) && (within == "" || within == t.Name) {
				cells := make([]starlark.Value, t.Rows)
				for row := range cells {
					cells[row] = valueOf(c.Cell(row))
				}
				return starlark.NewList(cells), nil
			}
		}
	}
	return nil, fmt.Errorf("no column %q among %q", wanted, known)
}

// numbers reads None as NaN.
func numbers(list starlark.Iterable) ([]float64, error) {
	var values []float64
	for item := range starlark.Elements(list) {
		value, ok := starlark.AsFloat(item)
		if item == starlark.None {
			value = math.NaN()
		} else if !ok {
			return nil, fmt.Errorf("got %s, want a number", item.Type())
		}
		values = append(values, value)
	}
	return values, nil
}

func measure(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var list starlark.Iterable
	if err := starlark.UnpackArgs(name, args, named, "values", &list); err != nil {
		return nil, err
	}
	values, err := numbers(list)
	return valueOf(table.Measure(name).Of(values)), err
}

// sum keeps whole numbers whole, however large.
func sum(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var list starlark.Iterable
	if err := starlark.UnpackArgs(name, args, named, "values", &list); err != nil {
		return nil, err
	}
	whole := starlark.MakeInt(0)
	for item := range starlark.Elements(list) {
		if n, ok := item.(starlark.Int); ok {
			whole = whole.Add(n)
		} else if item != starlark.None {
			return measure(name, args, named)
		}
	}
	return whole, nil
}

func correlate(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var first, second starlark.Iterable
	if err := starlark.UnpackArgs(name, args, named, "x", &first, "y", &second); err != nil {
		return nil, err
	}
	x, y, err := pairs(first, second)
	return valueOf(table.Correlation(x, y)), err
}

var errLengths = errors.New("the two lists differ in length, or are empty")

func pairs(first, second starlark.Iterable) (x, y []float64, err error) {
	x, errX := numbers(first)
	y, errY := numbers(second)
	if err = errors.Join(errX, errY); err == nil && len(x) != len(y) {
		err = errLengths
	}
	x, y = table.Pairs(x, y)
	return x, y, err
}

func round(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var number starlark.Value
	var digits int
	if err := starlark.UnpackArgs(name, args, named, "number", &number, "digits?", &digits); err != nil {
		return nil, err
	}
	value, ok := starlark.AsFloat(number)
	if !ok {
		return nil, fmt.Errorf("got %s, want a number", number.Type())
	}
	if digits <= 0 {
		return starlark.NumberToInt(starlark.Float(math.RoundToEven(value/math.Pow10(-digits)) * math.Pow10(-digits)))
	}
	value, err := strconv.ParseFloat(strconv.FormatFloat(value, 'f', min(digits, 20), 64), 64)
	return starlark.Float(value), err
}

// power stands in for Python's **, which Starlark lacks.
func power(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var base, exponent starlark.Value
	if err := starlark.UnpackArgs(name, args, named, "base", &base, "exp", &exponent); err != nil {
		return nil, err
	}
	b, wholeBase := base.(starlark.Int)
	if e, whole := exponent.(starlark.Int); whole && wholeBase && e.Sign() >= 0 {
		return starlark.MakeBigInt(new(big.Int).Exp(b.BigInt(), e.BigInt(), nil)), nil
	}
	values, err := numbers(starlark.Tuple{base, exponent})
	if err != nil {
		return nil, err
	}
	return valueOf(math.Pow(values[0], values[1])), nil
}

func (s *session) plot(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var first, second starlark.Iterable
	p := Plot{Kind: name}
	if err := starlark.UnpackArgs(name, args, named, "x", &first, "y", &second, "title?", &p.Title); err != nil {
		return nil, err
	}
	if len(s.Plots) == maxCharts {
		return nil, fmt.Errorf("at most %d charts", maxCharts)
	}
	var labels []string
	if name != "scatter" {
		var places starlark.Tuple
		for label := range starlark.Elements(first) {
			labels, places = append(labels, labelOf(label)), append(places, starlark.MakeInt(len(places)))
		}
		first = places
	}
	var err error
	if p.X, p.Y, err = pairs(first, second); err != nil {
		return nil, err
	}
	if len(p.Y) == 0 || slices.ContainsFunc(slices.Concat(p.X, p.Y), func(v float64) bool { return math.Abs(v) > 1e100 }) {
		return nil, errors.New("a chart needs finite numbers")
	}
	for i := 0; labels != nil && i < len(p.X); i++ {
		p.Labels = append(p.Labels, labels[int(p.X[i])])
	}
	p.Title = labelOf(starlark.String(p.Title))
	s.Plots = append(s.Plots, p)
	return starlark.None, nil
}

func labelOf(value starlark.Value) string {
	text, ok := starlark.AsString(value)
	if !ok {
		text = value.String()
	}
	return strings.ToValidUTF8(text[:min(len(text), 120)], "")
}
