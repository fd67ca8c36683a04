// Package fakeoauth stands in for Microsoft's sign-in server: the device flow, and refresh tokens that work once.
package fakeoauth

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// The one registered app, and the code that a person is shown.
const (
	ClientID = "00000000-0000-0000-0000-00000000c11e"
	UserCode = "FJ4KQ7PZ"
)

const deviceCode = "device-secret"

// State is how the server behaves.
type State struct {
	// Answer is the error with which the person's visit ends, or empty for consent.
	Answer string
	// Pending is how many polls come before that.
	Pending int
	// Lifetime is that of an access token, in seconds.
	Lifetime int
	// Revoked refuses refresh tokens, and Down everything.
	Revoked, Down bool
}

// Server is a running stand-in.
type Server struct {
	*httptest.Server
	mu      sync.Mutex
	state   State
	scopes  []string
	waiting bool
	issued  int
}

// New starts a server.
func New(state State) *Server {
	s := &Server{state: state}
	mux := http.NewServeMux()
	mux.Handle("POST /devicecode", s.endpoint(s.device))
	mux.Handle("POST /token", s.endpoint(s.token))
	s.mu.Lock() // the handlers read the server's address
	defer s.mu.Unlock()
	s.Server = httptest.NewServer(mux)
	return s
}

// Set changes how the server behaves.
func (s *Server) Set(state State) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state = state
}

type answer map[string]any

func refuse(code string) answer {
	return answer{"error": code, "error_description": "AADSTS70000: " + code + "\r\nTrace ID: 0"}
}

func (s *Server) endpoint(handle func(*http.Request) answer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		var reply answer
		switch {
		case s.state.Down:
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		case r.Header.Get("Authorization") != "" || r.PostFormValue("client_secret") != "": // a public client has no secret
			reply = refuse("invalid_client")
		case r.PostFormValue("client_id") != ClientID:
			reply = refuse("unauthorized_client")
		default:
			reply = handle(r)
		}
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		if reply["error"] != nil {
			w.WriteHeader(http.StatusBadRequest)
		}
		_ = json.NewEncoder(w).Encode(reply)
	}
}

func (s *Server) device(r *http.Request) answer {
	s.scopes = strings.Fields(r.PostFormValue("scope"))
	known := []string{"offline_access", "https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"}
	if len(s.scopes) == 0 || slices.ContainsFunc(s.scopes, func(scope string) bool { return !slices.Contains(known, scope) }) {
		return refuse("invalid_scope")
	}
	s.waiting = true
	return answer{"device_code": deviceCode, "user_code": UserCode, "verification_uri": s.URL + "/link", "expires_in": 900, "interval": 1}
}

func (s *Server) token(r *http.Request) answer {
	switch r.PostFormValue("grant_type") {
	case "urn:ietf:params:oauth:grant-type:device_code":
		if !s.waiting || r.PostFormValue("device_code") != deviceCode {
			return refuse("bad_verification_code")
		}
		if s.state.Pending > 0 {
			s.state.Pending--
			return refuse("authorization_pending")
		}
		if s.waiting = false; s.state.Answer != "" {
			return refuse(s.state.Answer)
		}
	case "refresh_token":
		if s.state.Revoked || r.PostFormValue("refresh_token") != fmt.Sprint("refresh-", s.issued) {
			return refuse("invalid_grant")
		}
	default:
		return refuse("unsupported_grant_type")
	}
	s.issued++
	reply := answer{"token_type": "Bearer", "access_token": fmt.Sprint("access-", s.issued), "expires_in": s.state.Lifetime}
	if slices.Contains(s.scopes, "offline_access") {
		reply["refresh_token"] = fmt.Sprint("refresh-", s.issued)
	}
	return reply
}
