package canvas

import (
	"strings"

	"gonum.org/v1/plot/vg"
)

// Wrap breaks a text into at most so many lines of a width. The last is shortened if it must be.
func Wrap(text string, style TextStyle, width vg.Length, most int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && (len(lines) == most || Width(lines[last]+" "+word, style) <= width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		lines[i] = Fit(line, style, width)
	}
	return lines
}
