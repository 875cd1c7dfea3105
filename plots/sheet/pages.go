package sheet

import (
	"cmp"
	"time"

	"gonum.org/v1/plot/vg"

	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Page is a figure, or a few side by side, with any words above and below.
type Page struct {
	Figures      []plots.Figure
	Above, Below []Paragraph
	// Hold is how long a film rests on it.
	Hold time.Duration
}

// Document is pages that are ready to be written.
type Document struct {
	// Returns makes a film run back to its start.
	Returns bool

	sheet Sheet
	pages []plots.Figure
	holds []time.Duration
	// remedy, if not empty, says what to do about letters that cannot be drawn.
	remedy string
}

// Set lays pages out on the sheet. Each leaves the same room for words, so that the figures keep their place.
func (s Sheet) Set(pages ...Page) (*Document, error) {
	const inset, gap = 6, 4
	size, least := s.FigureSize(), plots.Size{Width: leastWidth, Height: leastHeight}
	if s.AsOnPage() {
		size = plots.Size{}
	}
	for _, page := range pages {
		var across float64
		for _, f := range page.Figures {
			across += f.Size.Width
			least.Height = max(least.Height, f.Lowest())
			if s.Height.Value <= 0 || s.AsOnPage() {
				size.Height = max(size.Height, f.Size.Height, f.LeastHeight)
			}
		}
		if s.AsOnPage() {
			size.Width = max(size.Width, across)
		}
	}
	if err := s.checkSide(size.Width, least.Width, "wide"); err != nil {
		return nil, err
	}
	words := column{width: vg.Length(size.Width) - 2*inset, size: chart.TextSize}
	room := func(paragraphs []Paragraph) vg.Length {
		if paragraphs == nil {
			return 0
		}
		return heightOf(words.lines(paragraphs)) + gap
	}
	var above, below vg.Length
	for _, page := range pages {
		above, below = max(above, room(page.Above)), max(below, room(page.Below))
	}
	if s.Height.Value <= 0 || s.AsOnPage() {
		size.Height += float64(above + below)
	}
	if err := s.checkSide(size.Height, least.Height+float64(above+below), "high"); err != nil {
		return nil, err
	}
	d := &Document{sheet: s}
	for _, page := range pages {
		whole := page.Figures[0]
		whole.Size = size
		whole.Draw = func(surface canvas.Surface, area vg.Rectangle, _ bool) {
			words.draw(surface, vg.Point{X: inset, Y: area.Max.Y - gap}, words.lines(page.Above))
			words.draw(surface, vg.Point{X: inset, Y: below}, words.lines(page.Below))
			area.Min.Y, area.Max.Y = below, area.Max.Y-above
			drawAbreast(surface, area, page.Figures)
		}
		d.pages, d.holds = append(d.pages, whole), append(d.holds, cmp.Or(page.Hold, time.Second))
	}
	return d, nil
}

func drawAbreast(s canvas.Surface, area vg.Rectangle, figures []plots.Figure) {
	for i, f := range figures {
		width := area.Size().X / vg.Length(len(figures))
		corner := area.Min.Add(vg.Point{X: vg.Length(i) * width})
		f.Draw(s, vg.Rectangle{Min: corner, Max: vg.Point{X: corner.X + width, Y: area.Max.Y}}, true)
	}
}
