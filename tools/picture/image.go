package picture

import (
	"bytes"
	"image"
	_ "image/gif" // registers its format
	"image/jpeg"
	_ "image/png" // likewise
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp" // likewise
	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // likewise

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	maxMegapixels = 64
	// area is what a picture is scaled down to. A bound on its sides would make a long screenshot illegible.
	area = 1024 * 768
)

func isPicture(name string) bool {
	return slices.Contains(strings.Fields(".jpg .jpeg .png .webp .gif .bmp .heic .heif"), strings.ToLower(filepath.Ext(name)))
}

// load returns a picture as a JPEG of a size that a model takes in quickly.
func load(file tools.File) ([]byte, error) {
	unreadable := func(err error) error { return locales.Fail(err, "look_at_picture.unreadable", "Name", file.Name) }
	data, err := os.ReadFile(file.Path)
	if err != nil {
		return nil, unreadable(err)
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	pixels := float64(size.Width) * float64(size.Height)
	if err != nil || pixels == 0 {
		return nil, unreadable(err)
	}
	if pixels > maxMegapixels*1e6 {
		return nil, locales.Fail(nil, "look_at_picture.too_large", "Name", file.Name, "Limit", maxMegapixels)
	}
	whole, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(err)
	}
	scale := min(1, math.Sqrt(area/pixels))
	small := image.NewRGBA(image.Rect(0, 0, max(1, int(float64(size.Width)*scale)), max(1, int(float64(size.Height)*scale))))
	draw.Draw(small, small.Rect, image.White, image.Point{}, draw.Src) // behind what is transparent
	draw.BiLinear.Scale(small, small.Rect, whole, whole.Bounds(), draw.Over, nil)
	var out bytes.Buffer
	if err := jpeg.Encode(&out, small, &jpeg.Options{Quality: 90}); err != nil {
		return nil, unreadable(err)
	}
	return out.Bytes(), nil
}
