package picture

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/tools"
)

func TestPicturesAreScaledDownOnlyAndKeepTheirShape(t *testing.T) {
	for from, want := range map[image.Point]image.Point{{2048, 1536}: {1024, 768}, {768, 4096}: {384, 2048}, {40, 30}: {40, 30}} {
		var data bytes.Buffer
		require.NoError(t, png.Encode(&data, image.NewNRGBA(image.Rectangle{Max: from})))
		path := filepath.Join(t.TempDir(), "a.png")
		require.NoError(t, os.WriteFile(path, data.Bytes(), 0o600))
		small, err := load(tools.File{Name: "a.png", Path: path})
		require.NoError(t, err)
		got, _, err := image.Decode(bytes.NewReader(small))
		require.NoError(t, err)
		assert.Equal(t, want, got.Bounds().Max)
		red, _, _, _ := got.At(0, 0).RGBA()
		assert.EqualValues(t, 0xffff, red, "what is transparent is white")
	}
}
