package fakeslack

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"
)

// UploadURL stands for every upload URL, in Fail and Calls.
const UploadURL = "upload_url"

const maxUpload = 1 << 30

// pendingUpload is a file between the first and the last step of its upload.
type pendingUpload struct {
	File
	length int
}

func (s *Server) startUpload(args url.Values) (object, string) {
	length, err := strconv.Atoi(args.Get("length"))
	switch {
	case err != nil, length < 1, args.Get("filename") == "":
		return nil, "invalid_arguments"
	case length > maxUpload:
		return nil, "file_upload_size_restricted"
	}
	id := s.next("F")
	s.uploads[id] = &pendingUpload{File: File{Name: args.Get("filename")}, length: length}
	return object{"file_id": id, "upload_url": s.http.URL + "/upload/" + id}, ""
}

// serveUpload takes a file as a form's part or as the whole body, if it is as long as was announced.
func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	body := r.Body
	if part, _, err := r.FormFile("file"); err == nil {
		body = part
	}
	defer body.Close()
	content, err := io.ReadAll(body)
	if s.fail(w, r, UploadURL) {
		return
	}
	s.mu.Lock()
	defer s.unlock()
	switch pending := s.uploads[r.PathValue("id")]; {
	case pending == nil:
		http.NotFound(w, r)
	case err != nil, len(content) != pending.length:
		http.Error(w, "wrong length", http.StatusBadRequest)
	default:
		pending.Content = content
		_, _ = io.WriteString(w, "OK - "+strconv.Itoa(len(content)))
	}
}

// completeUpload shares uploaded files, once. Unlike chat.postMessage, it takes no user in a channel's place.
func (s *Server) completeUpload(args url.Values) (object, string) {
	var named []struct{ ID, Title string }
	if json.Unmarshal([]byte(args.Get("files")), &named) != nil || len(named) == 0 {
		return nil, "invalid_arguments"
	}
	m := &Message{Channel: args.Get("channel_id"), Thread: args.Get("thread_ts"), TS: s.nextTS(), User: BotUser}
	if code := s.checkMember(m.Channel); m.Channel != "" && code != "" {
		return nil, code
	}
	if m.Thread != "" && !timestamp.MatchString(m.Thread) {
		return nil, "invalid_arguments"
	}
	var shared []object
	for _, file := range named {
		pending := s.uploads[file.ID]
		if pending == nil || pending.Content == nil {
			return nil, "file_not_found"
		}
		delete(s.uploads, file.ID)
		s.files[file.ID], m.Files = pending.File, append(m.Files, pending.File)
		shared = append(shared, object{"id": file.ID, "title": file.Title})
	}
	if m.Channel != "" {
		s.messages = append(s.messages, m)
		event := s.messageEvent(m)
		event["subtype"], event["files"] = "file_share", shared
		s.publish("echo", m, event)
	}
	return object{"files": shared}, ""
}
