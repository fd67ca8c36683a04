package configs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // containers often have none
)

var zoneWord = regexp.MustCompile(`[a-z]+`)

// Zone returns the zone of people who have set none. It has an IANA name unless
// Timezone is empty, when it is time.Local.
func (s Settings) Zone() *time.Location {
	if zone, err := time.LoadLocation(s.Timezone); err == nil && s.Timezone != "" {
		return zone
	}
	return time.Local
}

// readZone returns the IANA name for "Asia/Shanghai", "america/new york" or "utc".
func readZone(text string) (string, bool) {
	text = strings.ReplaceAll(text, " ", "_")
	titled := zoneWord.ReplaceAllStringFunc(strings.ToLower(text), func(word string) string {
		return strings.ToUpper(word[:1]) + word[1:]
	})
	for _, name := range []string{text, titled, strings.ToUpper(text)} {
		if _, err := time.LoadLocation(name); err == nil && name != "" && name != "Local" {
			return name, true
		}
	}
	return "", false
}

// machineZone names the zone that TZ or the files in etc select, or returns nothing.
func machineZone(tz, etc string) string {
	file := filepath.Join(etc, "localtime")
	if tz = strings.TrimPrefix(tz, ":"); filepath.IsAbs(tz) {
		file = tz
	} else if tz != "" {
		name, _ := readZone(tz)
		return name
	}
	data, _ := os.ReadFile(file)
	actual, err := time.LoadLocationFromTZData("", data)
	if err != nil {
		actual = time.Local
	}
	target, _ := os.Readlink(file)
	written, _ := os.ReadFile(filepath.Join(etc, "timezone"))
	for _, name := range []string{target, file, strings.TrimSpace(string(written)), "UTC"} {
		if _, after, found := strings.Cut(name, "zoneinfo/"); found {
			name = strings.TrimPrefix(after, "posix/")
		}
		// A container may have the host's zone mounted over a file named for another.
		if zone, err := time.LoadLocation(name); err == nil && name != "" && sameClock(zone, actual) {
			return name
		}
	}
	return ""
}

// sameClock reports whether two zones agree now and in half a year.
func sameClock(a, b *time.Location) bool {
	agree := func(t time.Time) bool { return t.In(a).Format(time.DateTime) == t.In(b).Format(time.DateTime) }
	return agree(time.Now()) && agree(time.Now().AddDate(0, 6, 0))
}
