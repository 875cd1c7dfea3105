package sheet

import (
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Slide is a title, words, and any figures beside those with a caption under them.
type Slide struct {
	Title          string
	Words, Caption []Paragraph
	Figures        []plots.Figure
}

// slideSheet has the size of a presentation program's wide slide.
var slideSheet = Sheet{Length{960, "pt"}, Length{540, "pt"}, 14}

const (
	slideMargin, slideGap = 26, 18
	titleSize             = 24
	// wordsShare is the part of a slide's width that words take beside a figure.
	wordsShare = 0.36
)

// SlideFigureSize is the size for which to lay out the figures of a slide.
func SlideFigureSize(withWords bool) plots.Size {
	room := slideSheet.FigureSize()
	room.Width, room.Height = room.Width-2*slideMargin, room.Height-4*slideMargin
	if withWords {
		room.Width = (1-wordsShare)*room.Width - slideGap
	}
	return room
}

// Slides lays out a talk after a page for its title. Words that do not fit run on to further pages, beside the same
// figures.
func Slides(title, author string, slides []Slide) *Document {
	d := &Document{sheet: slideSheet, remedy: "Print the notebook from the browser, which can."}
	d.add(func(s canvas.Surface, area vg.Rectangle) {
		const size, mostLines = 36, 5
		large, small := column{area.Size().X, size}, column{area.Size().X, titleSize}
		lines := large.lines([]Paragraph{{Runs: []notation.Run{{Text: title, Bold: true}}, Centred: true}})
		lines = lines[:min(len(lines), mostLines)]
		corner := vg.Point{X: area.Min.X, Y: area.Min.Y + 0.55*area.Size().Y + heightOf(lines)/2}
		large.draw(s, corner, lines)
		corner.Y -= heightOf(lines) + slideGap
		small.draw(s, corner, small.lines([]Paragraph{{Runs: []notation.Run{{Text: author}}, Centred: true}}))
	})
	for _, slide := range slides {
		d.addSlide(slide)
	}
	return d
}

// slideArea is what lies within a slide's margins.
func slideArea() vg.Rectangle {
	room, margin := slideSheet.FigureSize(), vg.Point{X: slideMargin, Y: slideMargin}
	return vg.Rectangle{Min: margin, Max: vg.Point{X: vg.Length(room.Width), Y: vg.Length(room.Height)}.Sub(margin)}
}

func (d *Document) add(draw func(canvas.Surface, vg.Rectangle)) {
	number, area := len(d.pages)+1, slideArea()
	size := slideSheet.FigureSize()
	d.pages = append(d.pages, plots.Figure{Size: size, Draw: func(s canvas.Surface, _ vg.Rectangle, _ bool) {
		draw(s, area)
		if number > 1 {
			s.Text(strconv.Itoa(number), vg.Point{X: area.Max.X, Y: slideMargin / 2},
				canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize - 2, Anchor: canvas.End})
		}
	}})
}

func (d *Document) addSlide(slide Slide) {
	const mostTitleLines, mostCaptionLines = 2, 4
	body := slideArea()
	heading := column{body.Size().X, titleSize}
	title := heading.lines(Plain(slide.Title, true))
	if title = title[:min(len(title), mostTitleLines)]; title != nil {
		body.Max.Y -= heightOf(title) + slideGap/2
	}
	words, sizes, stage := column{width: body.Size().X}, []vg.Length{20, 18, 16}, body
	if slide.Figures != nil && slide.Words != nil {
		words.width, sizes = wordsShare*words.width, []vg.Length{16, 15, 14, 13}
		stage.Min.X += words.width + slideGap
	}
	var lines []line
	for _, words.size = range sizes {
		if lines = words.lines(slide.Words); heightOf(lines) <= body.Size().Y {
			break
		}
	}
	under := column{stage.Size().X, chart.TextSize}
	caption := under.lines(slide.Caption)
	caption = caption[:min(len(caption), mostCaptionLines)]
	// Two lines are always kept, so that a figure seldom moves from step to step.
	stage.Min.Y += max(heightOf(caption), 2.6*chart.TextSize)
	for more := true; more; more = len(lines) > 0 {
		count := 0
		for count < len(lines) && heightOf(lines[:count+1]) <= body.Size().Y {
			count++
		}
		shown := lines[:count]
		lines = lines[count:]
		d.add(func(s canvas.Surface, area vg.Rectangle) {
			heading.draw(s, vg.Point{X: area.Min.X, Y: area.Max.Y}, title)
			words.draw(s, vg.Point{X: body.Min.X, Y: body.Max.Y}, shown)
			drawAbreast(s, stage, slide.Figures)
			under.draw(s, stage.Min, caption)
		})
	}
}
