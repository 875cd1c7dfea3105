package sheet

import (
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// Span is a stretch of text in one style. A line may break at any ordinary space, and does at a line feed.
type Span struct {
	Text string
	Bold bool
	// Level is 1 in a superscript, and −1 in a subscript.
	Level int
}

// Paragraph is text that is broken into lines.
type Paragraph struct {
	Spans []Span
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
	return []Paragraph{{Spans: []Span{{Text: text, Bold: bold}}}}
}

// A line has its spans from left to right. Its height includes any gap above it.
type line struct {
	spans               []Span
	marker              string
	left, width, height vg.Length
}

// A column sets paragraphs at one width and size.
type column struct {
	width, size vg.Length
}

func (c column) style(span Span) canvas.TextStyle {
	const script = 0.72
	style := canvas.TextStyle{Ink: canvas.Black, Size: c.size, Bold: span.Bold}
	if span.Level != 0 {
		style.Size *= script
	}
	return style
}

func (c column) measure(spans ...Span) (width vg.Length) {
	for _, span := range spans {
		width += canvas.Width(span.Text, c.style(span))
	}
	return width
}

// words cuts spans wherever a line may break. A word keeps the space after it, and one that no line holds is cut up.
func (c column) words(spans []Span, room vg.Length) [][]Span {
	words, used := [][]Span{nil}, vg.Length(0)
	for _, span := range spans {
		for text := span.Text; text != ""; {
			r, size := utf8.DecodeRuneInString(text)
			span.Text, text = text[:size], text[size:]
			if used += c.measure(span); used > room && r != ' ' {
				words, used = append(words, nil), c.measure(span)
			}
			words[len(words)-1] = joined(words[len(words)-1], span)
			if r == ' ' || r == '\n' {
				words, used = append(words, nil), 0
			}
		}
	}
	return words
}

func joined(spans []Span, more ...Span) []Span {
	for _, span := range more {
		if last := len(spans) - 1; last >= 0 && spans[last].Bold == span.Bold && spans[last].Level == span.Level {
			spans[last].Text += span.Text
		} else {
			spans = append(spans, span)
		}
	}
	return spans
}

func (c column) lines(paragraphs []Paragraph) (lines []line) {
	const leading, gap, indent, deepest = 1.3, 0.5, 1.4, 4
	for _, p := range paragraphs {
		first, left := len(lines), vg.Length(min(p.Depth, deepest))*indent*c.size
		broken := true
		for _, word := range c.words(p.Spans, c.width-left) {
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
			l.spans, l.width, broken = joined(l.spans, word...), l.width+c.measure(word...), breaks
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
		for _, span := range l.spans {
			// SVG would drop the spaces at the start of a text.
			text := strings.TrimLeft(span.Text, " ")
			spaces := c.measure(Span{span.Text[:len(span.Text)-len(text)], span.Bold, span.Level})
			if text != "" {
				s.Text(strings.TrimRight(text, " "), at.Add(vg.Point{X: spaces, Y: rises[span.Level] * c.size}), c.style(span))
			}
			at.X += c.measure(span)
		}
	}
}
