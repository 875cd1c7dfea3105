package canvas

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
)

// scriptShare is the size of text above or below the line, in ems.
const scriptShare = 0.75

// scriptRise is how far it is moved, by its level.
var scriptRise = map[int]vg.Length{-1: -0.2, 1: 0.35}

func (style TextStyle) sizeAt(level int) vg.Length {
	if level == 0 {
		return style.Size
	}
	return scriptShare * style.Size
}

// Width measures a line of text, which may hold simple maths.
func Width(line string, style TextStyle) (width vg.Length) {
	if !notation.HasMaths(line) {
		return plainWidth(line, style)
	}
	for _, run := range notation.Runs(line) {
		width += plainWidth(run.Text, style) * style.sizeAt(run.Level) / style.Size
	}
	return width
}

func plainWidth(line string, style TextStyle) (width vg.Length) {
	f := textWidths()
	for _, r := range line {
		width += f.advance(r, style.Bold)
	}
	return width * style.Size
}

// Fit shortens a line of text to a width.
func Fit(line string, style TextStyle, width vg.Length) string {
	if Width(line, style) <= width {
		return line
	}
	line = notation.Flat(line) // a formula cannot be cut
	f, used := textWidths(), Width("…", style)
	for at, r := range line {
		if used += f.advance(r, style.Bold) * style.Size; used > width {
			return line[:at] + "…"
		}
	}
	return line
}

// box returns the room that a line of text takes, unless it slants.
func (style TextStyle) box(line string, at vg.Point) vg.Rectangle {
	const descent = 0.2
	width := Width(line, style)
	low := vg.Point{X: -vg.Length(style.Anchor) * width, Y: -descent * style.Size}
	high := low.Add(vg.Point{X: width, Y: style.Size})
	if style.Upright {
		low, high = vg.Point{X: -high.Y, Y: low.X}, vg.Point{X: -low.Y, Y: high.X}
	}
	return vg.Rectangle{Min: at.Add(low), Max: at.Add(high)}
}

// Wrap breaks a text into at most so many lines of a width. The last is shortened if it must be.
func Wrap(text string, style TextStyle, width vg.Length, most int) (lines []string) {
	for _, word := range notation.Words(text) {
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
