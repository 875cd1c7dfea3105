package storage

import (
	"errors"
	"regexp"
)

var codeInText = regexp.MustCompile(`(` + ownPrefix + `|marginalia\.\w+\.)\w{6}`)

// Scrub words an error for the log, without the code of any room.
func Scrub(err error) string { return codeInText.ReplaceAllString(err.Error(), "${1}*") }

// Explain words a failure for a teacher or a student, and returns the fuller error that it found. NATS passes the
// system's errors on as text, and they differ between systems, so causes are told by their words.
func (c *Client) Explain(err error) (message string, cause error) {
	c.mutex.Lock()
	l := c.link
	c.mutex.Unlock()
	if c.url == "" {
		err = errors.Join(err, c.folder.tryWriting())
	} else if l != nil && !l.conn.IsConnected() {
		err = errors.Join(err, l.conn.LastError())
	}
	full := mentions(err, "no space", "not enough space", "quota exceeded", "file too large", "insufficient",
		"resource limits", "maximum bytes")
	switch {
	case c.url == "" && full:
		return "The server’s disk is full. Classes carry on once its owner has made space.", err
	case c.url == "" && mentions(err, "permission denied", "not permitted", "access is denied", "read-only",
		"not a directory", "input/output", "write error"):
		return "This server could not write to its data folder. Have its owner check --data-dir.", err
	case c.url == "":
		return "The server could not get at its classes just now. Try again in a moment.", err
	case full:
		return "NATS, where this server keeps classes, has no space left. Have its owner make some.", err
	case mentions(err, "authorization", "authentication"):
		return "NATS, where this server keeps classes, refuses its password. Have its owner check --nats.", err
	case l != nil && l.conn.IsConnected():
		return "NATS, where this server keeps classes, does not answer. " +
			"Try again in a moment, or have its owner check its disk and its log.", err
	}
	return "The server cannot reach NATS, where it keeps classes. " +
		"Try again in a moment, or have its owner check --nats.", err
}
