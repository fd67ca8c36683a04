package sheet

import (
	"archive/zip"
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func cellsOf(t *testing.T, data []byte) (rows [][]string, err error) {
	err = Scan(t.Context(), data, func(r Row) error { rows = append(rows, r.Cells); return nil })
	return rows, err
}

func TestLooseQuotesLoseNoRow(t *testing.T) {
	rows, err := cellsOf(t, []byte("a,b\r\n\"1\"\t,12\"披萨\r\n\"open,2\r\n\"x,\"\"y\"\"\",3,4"))
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"a", "b"}, {"1", `12"披萨`}, {`"open`, "2"}, {`x,"y"`, "3", "4"}}, rows)
}

func TestAFormulaIsWrittenAsText(t *testing.T) {
	data, err := Write(Page{Rows: [][]any{{"=1+1"}, {2.125, time.Date(2027, 3, 4, 5, 6, 7, 0, time.UTC)}}})
	require.NoError(t, err)
	rows, err := cellsOf(t, data)
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"=1+1"}, {"2.125", "2027-03-04 05:06:07"}}, rows)
	book, err := excelize.OpenReader(bytes.NewReader(data))
	require.NoError(t, err)
	formula, err := book.GetCellFormula("Sheet1", "A1")
	require.NoError(t, err)
	assert.Empty(t, formula)
}

func TestFilesPastTheLimitsAreRefused(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: 1 << 30})
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	_, err = cellsOf(t, packed.Bytes())
	require.ErrorContains(t, err, "unpacks to more than")
	_, err = cellsOf(t, bytes.Repeat([]byte("1\n"), maxRows+1))
	require.ErrorContains(t, err, "too big")
}
