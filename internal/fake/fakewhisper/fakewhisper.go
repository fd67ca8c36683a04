// Package fakewhisper is a stand-in for a speech server, with OpenAI's route and whisper.cpp's.
// It hears the words that Note has put into a recording, and refuses what those servers refuse.
package fakewhisper

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
)

// What the OpenAI route wants.
const (
	Model = "whisper-1"
	Key   = "speech-key"
)

const marker = "said:"

// Note returns a file with the headers of an Ogg/Opus recording, in which the server hears a text.
func Note(text string, length time.Duration) []byte {
	page := func(samples uint64, packet string) []byte {
		return slices.Concat(binary.LittleEndian.AppendUint64([]byte("OggS\x00\x00"), samples), make([]byte, 14), []byte(packet))
	}
	return append(page(0, "OpusHead"), page(uint64(length.Seconds()*48000), marker+text)...)
}

// Server is a running stand-in.
type Server struct {
	*httptest.Server
	mu    sync.Mutex
	held  chan struct{}
	calls int
}

// New starts a server on a loopback port.
func New() *Server {
	s, mux := &Server{}, http.NewServeMux()
	mux.HandleFunc("POST /v1/audio/transcriptions", s.openAI)
	mux.HandleFunc("POST /inference", s.whisperCpp)
	s.Server = httptest.NewServer(mux)
	return s
}

// Hold keeps answers back until release is called.
func (s *Server) Hold() (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := make(chan struct{})
	s.held = held
	return func() { close(held) }
}

// Calls returns how many recordings have arrived.
func (s *Server) Calls() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls
}

type object = map[string]any

func send(w http.ResponseWriter, status int, body object) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (s *Server) listen(r *http.Request) (name, said string, ok bool) {
	file, header, err := r.FormFile("file")
	if err != nil {
		return "", "", false
	}
	defer file.Close()
	audio, err := io.ReadAll(file)
	_, _ = io.Copy(io.Discard, r.Body) // or a client that hangs up goes unnoticed
	s.mu.Lock()
	s.calls++
	held := s.held
	s.mu.Unlock()
	if held != nil {
		select {
		case <-held:
		case <-r.Context().Done():
		}
	}
	_, text, _ := bytes.Cut(audio, []byte(marker))
	return header.Filename, string(text), err == nil && bytes.HasPrefix(audio, []byte("OggS"))
}

func (s *Server) openAI(w http.ResponseWriter, r *http.Request) {
	refuse := func(status int, reason string) { send(w, status, object{"error": object{"message": reason}}) }
	switch name, said, ok := s.listen(r); {
	case r.Header.Get("Authorization") != "Bearer "+Key:
		refuse(http.StatusUnauthorized, "incorrect API key")
	case r.FormValue("model") != Model:
		refuse(http.StatusNotFound, "no such model")
	case len(r.FormValue("language")) > 2:
		refuse(http.StatusBadRequest, "language must be in ISO-639-1")
	case !ok || !slices.Contains(strings.Fields(".flac .m4a .mp3 .mp4 .ogg .wav .webm"), path.Ext(name)):
		refuse(http.StatusBadRequest, "invalid file format")
	case said == "": // as Whisper makes words up
		send(w, http.StatusOK, object{"text": "Thank you.", "segments": []object{{"text": "Thank you.", "no_speech_prob": 0.9}}})
	default:
		send(w, http.StatusOK, object{"text": said, "segments": []object{{"text": said, "no_speech_prob": 0.02}}})
	}
}

func (s *Server) whisperCpp(w http.ResponseWriter, r *http.Request) {
	_, said, ok := s.listen(r)
	switch {
	case !ok:
		send(w, http.StatusOK, object{"error": "failed to read audio data"})
		return
	case said == "":
		said = "[BLANK_AUDIO]"
	case r.FormValue("language") != "auto" && strings.ContainsFunc(said, func(r rune) bool { return unicode.Is(unicode.Han, r) }):
		said = "(speaking in foreign language)"
	}
	send(w, http.StatusOK, object{"text": " " + said + "\n"})
}
