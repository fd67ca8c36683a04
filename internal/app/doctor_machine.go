package app

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/disk"
	"github.com/nod/nod/locales"
)

// secretFiles has nothing to say on Windows, whose permissions are not in a file's mode.
func (e examiner) secretFiles(context.Context) (all []Finding) {
	for _, path := range e.SecretFiles {
		if info, err := os.Stat(path); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			all = append(all, e.finding(Doubt, "secrets", e.lang.T("doctor.exposed", "Path", path)))
		}
	}
	return all
}

func (e examiner) disk(context.Context) []Finding {
	free, err := disk.Free(nearestThatExists(e.DataDir))
	if err != nil { // the store's line has the cause
		return nil
	}
	return []Finding{e.room(free)}
}

func (e examiner) room(free uint64) Finding {
	const little, hardlyAny = 500_000_000, 20_000_000
	level, key := Fine, "doctor.disk_free"
	if free < hardlyAny {
		level, key = Trouble, "doctor.disk_low"
	} else if free < little {
		level, key = Doubt, "doctor.disk_low"
	}
	return e.finding(level, "disk", e.lang.T(key, "Free", humanize.Bytes(free), "Path", e.DataDir))
}

func nearestThatExists(path string) string {
	for {
		if _, err := os.Stat(path); err == nil || filepath.Dir(path) == path {
			return path
		}
		path = filepath.Dir(path)
	}
}

func (e examiner) folders(context.Context) (all []Finding) {
	try := func(key, path string, use func(string) error) {
		f := e.finding(Fine, "folder", path)
		if err := use(path); errors.Is(err, fs.ErrNotExist) {
			f = e.finding(Trouble, "folder", e.lang.T("doctor.no_folder", "Path", path, "Key", key))
		} else if err != nil {
			f = e.finding(Trouble, "folder", e.lang.T("doctor.bad_folder", "Path", path, "Key", key, "Cause", cause(err)))
		}
		all = append(all, f)
	}
	if e.Notes.Folder != "" {
		try("notes.folder", e.Notes.Folder, listable)
	}
	for _, path := range e.Files.ReadOnly {
		try("files.read_only", path, listable)
	}
	for _, path := range e.Files.Writable {
		try("files.writable", path, writable)
	}
	if e.CacheDir != "" {
		if err := writable(nearestThatExists(e.CacheDir)); err != nil {
			all = append(all, e.finding(Doubt, "folder", e.lang.T("doctor.bad_cache", "Path", e.CacheDir, "Cause", cause(err))))
		}
	}
	return all
}

func listable(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	if _, err := folder.ReadDir(1); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func writable(folder string) error {
	file, err := os.CreateTemp(folder, ".nod-doctor-*")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// cause returns the system's own words, without the path or address around them.
func cause(err error) string {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}

// dashboard only doubts an address, since the commands and the chats do without it.
func (e examiner) dashboard(ctx context.Context) []Finding {
	address := e.Dashboard.Listen
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return []Finding{e.finding(Off, "dashboard", e.lang.T("doctor.dashboard_off"))}
	}
	f := e.finding(Fine, "dashboard", e.lang.T("doctor.dashboard_free", "Address", address))
	if listener, err := net.Listen("tcp", address); err == nil {
		_ = listener.Close()
	} else if status, _ := askHealth(ctx, address); status == http.StatusOK || status == http.StatusServiceUnavailable {
		f.Text = e.lang.T("doctor.dashboard_served", "Address", address)
	} else {
		return []Finding{e.finding(Doubt, "dashboard", e.lang.T("doctor.dashboard_taken", "Address", address, "Cause", cause(err)))}
	}
	if ip, _ := netip.ParseAddr(host); !ip.IsLoopback() && host != "localhost" {
		return []Finding{f, e.finding(Doubt, "dashboard", e.lang.T("doctor.dashboard_open", "Address", address))}
	}
	return []Finding{f}
}

// Healthy asks the running bot's health route, and says why if all is not well.
func Healthy(ctx context.Context, s configs.Settings) error {
	if s.Dashboard.Listen == "off" {
		return locales.Fail(nil, "doctor.health_off")
	}
	switch status, err := askHealth(ctx, s.Dashboard.Listen); {
	case err != nil:
		return locales.Fail(err, "doctor.health_silent", "Address", s.Dashboard.Listen)
	case status != http.StatusOK:
		return locales.Fail(nil, "doctor.health_bad", "Address", s.Dashboard.Listen, "Status", status)
	}
	return nil
}

func askHealth(ctx context.Context, listen string) (status int, _ error) {
	host, port, _ := net.SplitHostPort(listen)
	if ip, _ := netip.ParseAddr(host); ip.IsUnspecified() {
		host = "127.0.0.1"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return 0, err
	}
	direct := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 8 * time.Second}
	response, err := direct.Do(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}
