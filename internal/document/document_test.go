package document

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/nod/nod/locales"
)

func word(t *testing.T, body string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, err := archive.Create("word/document.xml")
	require.NoError(t, err)
	fmt.Fprintf(file, `<w:document xmlns:w="w"><w:body>%s</w:body></w:document>`, body)
	require.NoError(t, archive.Close())
	return data.Bytes()
}

func pdfOf(objects ...string) []byte {
	text, table := "%PDF-1.4\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(text))
		text += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", text, table, len(objects)+1, len(text))
}

func onePage(content string) []byte {
	return pdfOf("<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content))
}

func TestEveryFormatGivesItsHeadingsAndRows(t *testing.T) {
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetName("Sheet1", "Rent"))
	require.NoError(t, book.SetCellValue("Rent", "A1", "Due monthly."))
	require.NoError(t, book.SetSheetRow("Rent", "A4", &[]any{"押金", 900}))
	sheet, err := book.WriteToBuffer()
	require.NoError(t, err)
	for name, data := range map[string][]byte{
		"a.MD":   []byte("\ufeff## Rent ##\r\n\r\nDue monthly.  \r\n押金 | 900\r\n"),
		"a.html": []byte("<title>x</title><script>x()</script><h1>Rent</h1><p>Due\n<b>month</b>ly.<table><tr><td><p>押金<td>900</table>"),
		"a.xlsx": sheet.Bytes(),
		"a.docx": word(t, `<w:p><w:pStyle w:val="Heading1"/><w:t>Rent</w:t></w:p><w:p><w:t>Due </w:t><w:delText>weekly</w:delText><w:t>monthly.</w:t></w:p>`+
			`<w:tbl><w:tr><w:tc><w:p><w:t>押金</w:t></w:p></w:tc><w:tc><w:p><w:t>900</w:t></w:p></w:tc></w:tr></w:tbl>`),
	} {
		got, err := Parse(t.Context(), name, data)
		require.NoError(t, err, name)
		assert.Equal(t, Document{{Heading: "Rent", Text: "Due monthly.\n押金 | 900"}}, got, name)
	}
}

func refusal(t *testing.T, name string, data []byte) string {
	_, err := Parse(t.Context(), name, data)
	text, worded := locales.English.Explain(err)
	require.True(t, worded, "%s: %v", name, err)
	return text
}

func TestAPDFIsReadOrRefusedByEitherReader(t *testing.T) {
	for _, reader := range []string{"pdftotext", "built in"} {
		t.Run(reader, func(t *testing.T) {
			if reader == "built in" {
				t.Setenv("PATH", "")
			} else if _, err := exec.LookPath(reader); err != nil {
				t.Skip("pdftotext is not installed")
			}
			good := onePage("BT /F 12 Tf 50 700 Td (Rent is due.) Tj 0 -14 Td (No pets.) Tj ET")
			got, err := Parse(t.Context(), "scan", good)
			require.NoError(t, err)
			assert.Equal(t, Document{{Page: 1, Text: "Rent is due.\nNo pets."}}, got)
			assert.Contains(t, refusal(t, "a.pdf", good[:60]), "damaged")
			assert.Contains(t, refusal(t, "a.pdf", onePage("q Q")), "scan")
			assert.Contains(t, refusal(t, "a.pdf", pdfOf(strings.Repeat("[", 2<<20))), "damaged")
		})
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", UncompressedSize64: 1 << 30})
	require.NoError(t, err)
	require.NoError(t, archive.Close())

	assert.Contains(t, refusal(t, "a.docx", packed.Bytes()), "unpacks to more than 200 MB")
	assert.Contains(t, refusal(t, "a.xlsx", packed.Bytes()), "unpacks to more than 200 MB")
	assert.Contains(t, refusal(t, "a.xlsx", []byte("plain words")), "damaged")
	assert.Contains(t, refusal(t, "a.docx", []byte("\xd0\xcf\x11\xe0")), "password")
	assert.Contains(t, refusal(t, "a.png", []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")), "kind of file")
	assert.Contains(t, refusal(t, "a.txt", []byte(" \n")), "no text")
}
