package testserver

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// CalDAV is a running Radicale with one user, who has one empty calendar.
type CalDAV struct {
	// URL is the server's root, UserURL the user's home, and CalendarURL the calendar. Each ends in a slash.
	URL, UserURL, CalendarURL string
	User, Password            string
}

const radicaleConfig = `[server]
hosts = 127.0.0.1:%s
[auth]
type = htpasswd
htpasswd_filename = %s/users
htpasswd_encryption = plain
delay = 0
[rights]
type = owner_only
[storage]
filesystem_folder = %[2]s/collections
`

// Radicale starts a CalDAV server.
func Radicale(t testing.TB) CalDAV {
	t.Helper()
	path, dir := program(t, "radicale"), folder(t)
	dav := CalDAV{User: "me", Password: "caldav-secret"}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "users"), []byte(dav.User+":"+dav.Password+"\n"), 0o600))
	address := serve(t, dir, func(port string) *exec.Cmd {
		file := filepath.Join(dir, "config")
		require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, radicaleConfig, port, dir), 0o600))
		return exec.Command(path, "--config", file)
	}, func(address string) bool {
		return dav.status("PROPFIND", "http://"+address+"/", "") == http.StatusMultiStatus
	})
	dav.URL = "http://" + address + "/"
	dav.UserURL = dav.URL + dav.User + "/"
	dav.CalendarURL = dav.UserURL + "calendar/"
	require.Equal(t, http.StatusCreated, dav.status("MKCALENDAR", dav.CalendarURL, ""))
	return dav
}

// Put stores an iCalendar object in the calendar, under a name such as "lunch.ics".
func (d CalDAV) Put(t testing.TB, name, object string) {
	t.Helper()
	require.Contains(t, []int{http.StatusCreated, http.StatusNoContent}, d.status(http.MethodPut, d.CalendarURL+name, object))
}

// status is zero where no answer came.
func (d CalDAV) status(method, url, body string) int {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return 0
	}
	request.SetBasicAuth(d.User, d.Password)
	response, err := (&http.Client{Timeout: 20 * time.Second}).Do(request)
	if err != nil {
		return 0
	}
	_ = response.Body.Close()
	return response.StatusCode
}
