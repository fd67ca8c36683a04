package faketelegram

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
)

const maxDownload = 20 << 20

// File is an attachment.
type File struct {
	// Kind is "document" (the default), "photo", "voice", "audio", "video" or "video_note".
	Kind string
	Name string
	Data []byte
	// Size, if set, is reported in place of the length of Data.
	Size int64
}

func fileKinds() []string {
	return []string{"document", "photo", "voice", "audio", "video", "video_note"}
}

func (s *Server) fileJSON(f File) (kind string, media any) {
	kind = cmp.Or(f.Kind, "document")
	if kind == "photo" {
		sizes := []object{s.store(File{Data: []byte("thumbnail")}), s.store(f)}
		sizes[0]["width"], sizes[0]["height"] = 90, 60
		sizes[1]["width"], sizes[1]["height"] = 1280, 853
		return kind, sizes
	}
	out := s.store(f)
	if f.Name != "" && kind != "voice" && kind != "video_note" {
		out["file_name"] = f.Name
	}
	return kind, out
}

func (s *Server) store(f File) object {
	f.Size = cmp.Or(f.Size, int64(len(f.Data)))
	id := strconv.Itoa(len(s.files))
	s.files = append(s.files, f)
	return object{"file_id": id, "file_unique_id": "u" + id, "file_size": f.Size}
}

func (s *Server) file(id string) (File, bool) {
	at, err := strconv.Atoi(id)
	if err != nil || at < 0 || at >= len(s.files) {
		return File{}, false
	}
	return s.files[at], true
}

func (s *Server) getFile(call Call) (any, *Fault) {
	id := call.Fields["file_id"]
	f, ok := s.file(id)
	switch {
	case !ok:
		return nil, badRequest("invalid file_id")
	case f.Size > maxDownload:
		return nil, badRequest("file is too big")
	}
	return object{"file_id": id, "file_unique_id": "u" + id, "file_size": f.Size, "file_path": "documents/file_" + id}, nil
}

func (s *Server) download(w http.ResponseWriter, path string) {
	s.mu.Lock()
	f, ok := s.file(strings.TrimPrefix(path, "documents/file_"))
	fault := s.injected("download")
	s.mu.Unlock()
	switch {
	case fault != nil && fault.Code == 0:
		panic(http.ErrAbortHandler)
	case fault != nil:
		http.Error(w, fault.Description, fault.Code)
	case !ok || f.Size > maxDownload:
		http.Error(w, "Not Found", http.StatusNotFound)
	default:
		_, _ = w.Write(f.Data)
	}
}
