package speech

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

//go:embed silence.ogg
var silence []byte

// IsAudio reports the name of a recording.
func IsAudio(name string) bool {
	return slices.Contains(strings.Fields(".ogg .oga .opus .mp3 .m4a .wav .flac .aac .amr .webm"), strings.ToLower(filepath.Ext(name)))
}

// opusLength reads the length of a voice note from its last page (RFC 7845). It is zero for any other format.
func opusLength(audio []byte) time.Duration {
	const firstPacket, granuleAt, rate = 28, 6, 48000
	last := bytes.LastIndex(audio, []byte("OggS\x00"))
	if last < firstPacket || len(audio) < last+granuleAt+8 || !bytes.HasPrefix(audio[firstPacket:], []byte("OpusHead")) {
		return 0
	}
	return time.Duration(binary.LittleEndian.Uint32(audio[last+granuleAt:])/rate) * time.Second
}
