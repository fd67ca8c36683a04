package calc_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/calc"
)

func run(tb testing.TB, tool tools.Tool, lang locales.Lang, expression string) (tools.Result, error) {
	call := tools.Call{Caller: tools.Caller{Lang: lang}}
	action, err := tool.Prepare(tb.Context(), call, tools.JSON(map[string]string{"expression": expression}))
	if err != nil {
		return tools.Result{}, err
	}
	return tool.Run(tb.Context(), call, action)
}

func assertCards(t *testing.T, cards map[string]string) {
	t.Helper()
	tool := calc.New()
	for expression, want := range cards {
		result, err := run(t, tool, locales.English, expression)
		assert.NoError(t, err, expression)
		assert.Equal(t, want, result.Card, expression)
	}
}

func TestArithmeticIsExact(t *testing.T) {
	assertCards(t, map[string]string{
		"12*7":                "12 × 7 = 84",
		"0.1+0.2":             "0.1 + 0.2 = 0.3",
		"1/3*3":               "1 ÷ 3 × 3 = 1",
		"2**100":              "2^100 = 1267650600228229401496703205376",
		"9007199254740993+2":  "9007199254740993 + 2 = 9007199254740995",
		"2+3*4":               "2 + 3 × 4 = 14",
		"10-(4-3)":            "10 - (4 - 3) = 9",
		"2(3+4)":              "2 × (3 + 4) = 14",
		"-2^2":                "-2^2 = -4",
		"(-2)^2":              "(-2)^2 = 4",
		"2^3^2":               "2^(3^2) = 512",
		"2^-2":                "2^(-2) = 0.25",
		"17 % 5":              "17 mod 5 = 2",
		"010+1":               "10 + 1 = 11",
		"20!":                 "20! = 2432902008176640000",
		"sqrt(0.09)":          "sqrt(0.09) = 0.3",
		"round(2.675, 2)":     "round(2.675, 2) = 2.68",
		"ceil(-2.5)+abs(-1)":  "ceil(-2.5) + abs(-1) = -1",
		"$1,234.50 x 1e3 = ?": "1234.5 × 1000 = 1234500",
		"（１２＋３）÷４":            "(12 + 3) ÷ 4 = 3.75",
	})
}

func TestARoundedResultSaysSo(t *testing.T) {
	assertCards(t, map[string]string{
		"2/3":              "2 ÷ 3 ≈ 0.666666666667",
		"√2":               "sqrt(2) ≈ 1.41421356237",
		"2pi":              "2 × π ≈ 6.28318530718",
		"27^(1/3)":         "27^(1 ÷ 3) ≈ 3",
		"1.0001^10000":     "1.0001^10000 ≈ 2.71814592682",
		"10^20/3":          "10^20 ÷ 3 ≈ 33333333333333333333.33",
		"1/3^40":           "1 ÷ 3^40 ≈ 8.22526333997e-20",
		"floor(log(1000))": "floor(log(1000)) ≈ 3",
		"sin(30°)":         "sin(30°) ≈ 0.5",
		"sin(pi)":          "sin(π rad) ≈ 0",
	})
}

func TestPercentagesWorkAsOnADeskCalculator(t *testing.T) {
	assertCards(t, map[string]string{
		"15% of 80":      "15% × 80 = 12",
		"80 + 15%":       "80 × (1 + 15%) = 92",
		"20% off 50":     "50 × (1 - 20%) = 40",
		"add 10% to 50":  "50 × (1 + 10%) = 55",
		"10% + 5% + 5%":  "10% + 5% + 5% = 0.2",
		"50 * (1 - 20%)": "50 × (1 - 20%) = 40",
		"80的15%":         "80 × 15% = 12",
		"80的百分之十五":       "80 × 15% = 12",
		"200打八折":         "200 × 0.8 = 160",
		"200元打八五折再减20":   "200 × 0.85 - 20 = 150",
		"200减20再打7.5折":   "(200 - 20) × 0.75 = 135",
	})
}

func TestWordsAreReadInBothLanguages(t *testing.T) {
	assertCards(t, map[string]string{
		"Twenty-one times two hundred and five": "21 × 205 = 4305",
		"1.5 million divided by 3k":             "1500000 ÷ 3000 = 500",
		"add five and six":                      "5 + 6 = 11",
		"subtract 3 from 10":                    "10 - 3 = 7",
		"9 squared plus the square root of 16":  "9^2 + sqrt(16) = 85",
		"2 to the 10th power":                   "2^10 = 1024",
		"3 plus 5, then times 2":                "(3 + 5) × 2 = 16",
		"十二乘以一百零五":                              "12 × 105 = 1260",
		"一万五加一万零五":                              "15000 + 10005 = 25005",
		"3万5减两千三百":                              "35000 - 2300 = 32700",
		"一亿三百万除以1.5万":                           "103000000 ÷ 15000 ≈ 6866.66666667",
		"十二点五的平方":                               "12.5^2 = 156.25",
		"三点五万加负二":                               "35000 + -2 = 34998",
		"3乘2的十次方":                               "3 × 2^10 = 3072",
		"90的三分之二":                               "90 × (2 ÷ 3) = 60",
	})
}

func TestNoResultNamesTheCause(t *testing.T) {
	tool := calc.New()
	for cause, expressions := range map[string][]string{
		"divides by zero": {"1/0", "5 mod (2-2)", "0^-1"},
		"real numbers":    {"sqrt(-1)", "ln(0)", "(-8)^0.5", "2.5!", "tan(90°)"},
		"beyond my range": {"9^9^9", "1e99999999999999999999", "5000!", "10^900*10^900", "0.5^99999"},
		"too long":        {strings.Repeat("1+", 500) + "1"},
		"can't read":      {"2 +", "(1+2", "1,5+2", "3 apples + 2", "1.2.3", "5 5", "?", strings.Repeat("(", 1000)},
	} {
		for _, expression := range expressions {
			_, err := run(t, tool, locales.English, expression)
			var failed *tools.Error
			require.ErrorAs(t, err, &failed, expression)
			assert.Contains(t, failed.Text, cause, expression)
			assert.Equal(t, cause == "can't read", failed.Code == tools.Invalid, expression)
		}
	}
	_, err := run(t, tool, locales.Chinese, "五除以零")
	var failed *tools.Error
	require.ErrorAs(t, err, &failed)
	assert.Contains(t, failed.Text, "除数是零")
}

func TestDataHoldsEveryDigit(t *testing.T) {
	result, err := run(t, calc.New(), locales.English, "2^64")
	require.NoError(t, err)
	assert.Equal(t, `{"exact":true,"expression":"2^64","result":18446744073709551616}`, string(result.Data))
}

func TestExtractTakesALoneExpression(t *testing.T) {
	extract := calc.New().Spec().Extract
	for message, want := range map[string]string{
		"What's 12 * 7?":                     "12 * 7",
		"100-37":                             "100-37",
		"what is 1/0":                        "1/0",
		"what is 5!":                         "5!",
		"calculate 2+3!":                     "2+3",
		"doing my taxes, what's 15% of $80?": "15% of $80",
		"帮我算一下十二乘以七等于多少": "十二乘以七",
		"200块打八折是多少钱？":   "200块打八折",
	} {
		assert.JSONEq(t, string(tools.JSON(map[string]string{"expression": want})), string(extract(message)), message)
	}
}

func TestExtractLeavesTheRestToTheModel(t *testing.T) {
	extract := calc.New().Spec().Extract
	for _, message := range []string{
		"", "hello!", "42", "-5", "20%", "e", "2027-03-12", "555-867-5309", "the meeting is 3/12", "we are 3-4 people",
		"split 90 between 4", "2+2 and 3+3", "12*7 for three people", "what is 12*7 in hex", "what's 6*7, halved",
		"what is ½ of 3*4", "五个人花了300加20", "3乘4的倒数", "one of two", "3 of 5", "第3-5页",
	} {
		assert.Nil(t, extract(message), message)
	}
}

func TestEveryExampleCanBeCalculated(t *testing.T) {
	tool, count := calc.New(), map[locales.Lang]int{}
	for _, example := range tool.Spec().Examples {
		count[example.Lang]++
		extracted := tool.Spec().Extract(example.Text)
		if len(example.Values) == 0 || example.Values[0].Start < 0 {
			assert.Nil(t, extracted, example.Text)
		}
		for _, value := range example.Values {
			want, err := run(t, tool, example.Lang, value.Text)
			require.NoError(t, err, example.Text)
			var args struct{ Expression string }
			if json.Unmarshal(extracted, &args) == nil {
				got, _ := run(t, tool, example.Lang, args.Expression)
				assert.Equal(t, want.Card, got.Card, example.Text)
			}
		}
	}
	assert.GreaterOrEqual(t, min(count[locales.English], count[locales.Chinese]), 40)
}

func TestTheEchoMeansWhatWasCalculated(t *testing.T) {
	tool, random := calc.New(), rand.New(rand.NewPCG(1, 2))
	var expression func(depth int) string
	expression = func(depth int) string {
		if depth == 0 || random.IntN(4) == 0 {
			return fmt.Sprint(random.IntN(12) - 3)
		}
		forms := []string{"%s+%s", "%s-%s", "%s*%s", "%s/%s", "(%s+%s)", "-(%s-%s)", "(%s*%s)^2", "(%s mod %s)", "(%s/%s)"}
		return fmt.Sprintf(forms[random.IntN(len(forms))], expression(depth-1), expression(depth-1))
	}
	for range 500 {
		first, err := run(t, tool, locales.English, expression(4))
		if err != nil {
			require.ErrorContains(t, err, "divides by zero")
			continue
		}
		var data struct{ Expression string }
		require.NoError(t, json.Unmarshal(first.Data, &data))
		second, err := run(t, tool, locales.English, data.Expression)
		require.NoError(t, err, data.Expression)
		require.Equal(t, first.Card, second.Card)
	}
}

func FuzzAnyTextGivesAResultOrAnExplanation(f *testing.F) {
	tool := calc.New()
	for _, example := range tool.Spec().Examples {
		f.Add(example.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tool.Spec().Extract(text)
		if result, err := run(t, tool, locales.English, text); err != nil {
			require.ErrorAs(t, err, new(*tools.Error))
		} else {
			require.True(t, json.Valid(result.Data))
		}
	})
}
