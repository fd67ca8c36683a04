package cache

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAValueIsFoundOnlyUnderItsKindAndKey(t *testing.T) {
	d := Dir(filepath.Join(t.TempDir(), "not", "yet"))
	d.Save([]int{1}, "vectors", "../a", "b")
	var got []int
	assert.False(t, d.Load(&got, "router", "../a", "b"))
	assert.False(t, d.Load(&got, "vectors", "../ab"))
	assert.False(t, d.Load(new(string), "vectors", "../a", "b"))
	assert.True(t, d.Load(&got, "vectors", "../a", "b"))
	assert.Equal(t, []int{1}, got)
}

func TestADamagedFileIsAMiss(t *testing.T) {
	d := Dir(t.TempDir())
	d.Save(map[string]int{"a": 1, "b": 2}, "kind")
	data, err := os.ReadFile(d.path("kind", nil))
	require.NoError(t, err)
	for length := range data {
		require.NoError(t, os.WriteFile(d.path("kind", nil), data[:length], 0o600))
		got := map[string]int{}
		assert.False(t, d.Load(&got, "kind"))
		assert.Empty(t, got)
	}
}

func TestAFailedSaveKeepsTheOldValueAndLeavesNothing(t *testing.T) {
	d := Dir(t.TempDir())
	d.Save(1, "kind")
	d.Save(func() {}, "kind")
	var got int
	assert.True(t, d.Load(&got, "kind"))
	assert.Equal(t, 1, got)
	entries, err := os.ReadDir(string(d))
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestAnEmptyOrUnusableFolderKeepsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("file", nil, 0o600))
	for _, d := range []Dir{"", "file"} {
		d.Save(1, "kind")
		assert.False(t, d.Load(new(int), "kind"))
	}
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestWritersThatShareAFolderNeverMixTheirValues(t *testing.T) {
	d := Dir(t.TempDir())
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			d.Save(slices.Repeat([]int{i}, 10000), "kind")
			var got []int
			assert.True(t, d.Load(&got, "kind"))
			assert.Len(t, slices.Compact(got), 1)
		})
	}
	writers.Wait()
}
