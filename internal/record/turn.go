package record

import "time"

// Turn is a run as its chat shows it.
type Turn struct {
	Run string
	At  time.Time
	// Text and Attached are the person's words and the names of their files. A tap and a schedule have neither.
	Text     string
	Attached []string
	Said     []Message
}

// Message is something that a run has said.
type Message struct {
	Text     string
	Markdown bool
	Buttons  []Button
	Files    []File
}

// File is one that follows a message. Its Path is relative to the data folder.
type File struct {
	Name string
	Path string
	Size int64
}
