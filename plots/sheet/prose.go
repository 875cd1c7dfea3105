package sheet

import (
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
)

// Paragraph is text that is broken into lines: at any ordinary space where it must be, and at each line feed.
type Paragraph struct {
	Runs []notation.Run
	// Depth counts the lists and quotes that it is in. Marker hangs before the first line of a list's item.
	Depth   int
	Marker  string
	Centred bool
}

// Plain returns a text as one paragraph, or none if it is empty.
func Plain(text string, bold bool) []Paragraph {
	if text == "" {
		return nil
	}
	return []Paragraph{{Runs: []notation.Run{{Text: text, Bold: bold}}}}
}

// A line has its runs from left to right. Its height includes any gap above it.
type line struct {
	runs                []notation.Run
	marker              string
	left, width, height vg.Length
}

// A column sets paragraphs at one width and size.
type column struct {
	width, size vg.Length
}

func (c column) style(run notation.Run) canvas.TextStyle {
	const script = 0.72
	style := canvas.TextStyle{Ink: canvas.Black, Size: c.size, Bold: run.Bold, Italic: run.Italic}
	if run.Level != 0 {
		style.Size *= script
	}
	return style
}

func (c column) measure(runs ...notation.Run) (width vg.Length) {
	for _, run := range runs {
		width += canvas.Width(run.Text, c.style(run))
	}
	return width
}

// words cuts runs wherever a line may break. A word keeps the space after it, and one that no line holds is cut up.
func (c column) words(runs []notation.Run, room vg.Length) [][]notation.Run {
	words, used := [][]notation.Run{nil}, vg.Length(0)
	for _, run := range runs {
		for text := run.Text; text != ""; {
			r, size := utf8.DecodeRuneInString(text)
			run.Text, text = text[:size], text[size:]
			if used += c.measure(run); used > room && r != ' ' {
				words, used = append(words, nil), c.measure(run)
			}
			words[len(words)-1] = notation.Joined(words[len(words)-1], run)
			if r == ' ' || r == '\n' {
				words, used = append(words, nil), 0
			}
		}
	}
	return words
}

func (c column) lines(paragraphs []Paragraph) (lines []line) {
	const leading, gap, indent, deepest = 1.3, 0.5, 1.4, 4
	for _, p := range paragraphs {
		first, left := len(lines), vg.Length(min(p.Depth, deepest))*indent*c.size
		broken := true
		for _, word := range c.words(p.Runs, c.width-left) {
			if word == nil {
				continue
			}
			end := &word[len(word)-1]
			breaks := strings.HasSuffix(end.Text, "\n")
			end.Text = strings.TrimSuffix(end.Text, "\n")
			if broken || left+lines[len(lines)-1].width+c.measure(word...) > c.width {
				lines = append(lines, line{left: left, height: leading * c.size})
			}
			l := &lines[len(lines)-1]
			l.runs, l.width, broken = notation.Joined(l.runs, word...), l.width+c.measure(word...), breaks
			if p.Centred {
				l.left = (left + c.width - l.width) / 2
			}
		}
		if first < len(lines) {
			if lines[first].marker = p.Marker; first > 0 {
				lines[first].height += gap * c.size
			}
		}
	}
	return lines
}

func heightOf(lines []line) (height vg.Length) {
	for _, l := range lines {
		height += l.height
	}
	return height
}

// draw sets lines downward from their top left corner.
func (c column) draw(s canvas.Surface, corner vg.Point, lines []line) {
	const descent, beforeItem = 0.3, 0.4
	rises := map[int]vg.Length{1: 0.38, -1: -0.2}
	for _, l := range lines {
		corner.Y -= l.height
		at := corner.Add(vg.Point{X: l.left, Y: descent * c.size})
		if l.marker != "" {
			style := canvas.TextStyle{Ink: canvas.Muted, Size: c.size, Anchor: canvas.End}
			s.Text(l.marker, at.Sub(vg.Point{X: beforeItem * c.size}), style)
		}
		for _, run := range l.runs {
			// SVG would drop the spaces at the start of a text.
			text := strings.TrimLeft(run.Text, " ")
			spaces := c.measure(run.WithText(run.Text[:len(run.Text)-len(text)]))
			if text != "" {
				s.Text(strings.TrimRight(text, " "), at.Add(vg.Point{X: spaces, Y: rises[run.Level] * c.size}), c.style(run))
			}
			at.X += c.measure(run)
		}
	}
}
