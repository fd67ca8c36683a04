package fakeslack

import (
	"io"
	"net/http"
	"net/url"
	"slices"
)

// File is a file that a person or the bot shares.
type File struct {
	Name    string
	Content []byte
	// Withheld leaves the details out of the event, as in a shared channel; files.info has them.
	Withheld bool
	// Voice marks a clip that was recorded in Slack.
	Voice bool
}

const signInPage = `<!DOCTYPE html><html lang="en-US"><head><title>Slack</title></head><body>Sign in</body></html>`

func (s *Server) upload(files []File) []object {
	var described []object
	for _, file := range files {
		id := s.next("F")
		s.files[id] = file
		if file.Withheld {
			described = append(described, object{"id": id, "mode": "file_access", "file_access": "check_file_info"})
		} else {
			described = append(described, s.describe(id))
		}
	}
	return described
}

func (s *Server) describe(id string) object {
	address := s.http.URL + "/files-pri/" + id
	described := object{
		"id": id, "name": s.files[id].Name, "size": len(s.files[id].Content), "mode": "hosted",
		"url_private": address, "url_private_download": address,
	}
	if s.files[id].Voice {
		described["subtype"] = "slack_audio"
	}
	return described
}

func (s *Server) fileInfo(args url.Values) (object, string) {
	if _, ok := s.files[args.Get("file")]; !ok {
		return nil, "file_not_found"
	}
	return object{"file": s.describe(args.Get("file"))}, ""
}

// serveFile gives a caller who may not read files a sign-in page, with status 200.
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	file, found := s.files[r.PathValue("id")]
	allowed := s.checkToken("", bearer(r)) == "" && slices.Contains(s.scopes, "files:read")
	s.mu.Unlock()
	switch {
	case !allowed:
		_, _ = io.WriteString(w, signInPage)
	case !found:
		http.NotFound(w, r)
	default:
		_, _ = w.Write(file.Content)
	}
}
