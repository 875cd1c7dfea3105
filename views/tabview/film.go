package tabview

import (
	"cmp"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/views/ui"
)

// Frame is one moment of a tab that plays. Its cell may differ only in what leaves the fits as they are.
type Frame struct {
	Cell notebook.Cell
	// Label, if not empty, says where the film stands.
	Label string
}

// filmFrames is the most frames that a tab's film has.
const filmFrames = 48

// Playing lists the cell's tabs that play, by name and title.
func Playing(e *analysis.Evaluation) []ui.Option {
	return lists.Map(lists.Keep(allTabs, func(t *tab) bool { return t.film != nil && t.appliesTo(e) }), (*tab).option)
}

// Plays reports whether a name is that of a tab that plays.
func Plays(name string) bool { return tabNamed(name).film != nil }

// Film returns the frames of a tab that Plays.
func (p *Panel) Film() ([]Frame, error) {
	if p.Obstacle != nil {
		return nil, models.Errorf(codeNoFigure, "%s", p.Obstacle.Message)
	}
	return p.tab.film(p), nil
}

// descentFilm takes the first steps one by one, and then ever more at a time.
func descentFilm(p *Panel) (frames []Frame) {
	cell, steps := p.Cell, p.numbers.(*tabs.Solving).Steps
	cell.Study.Moves = nil
	for i := range filmFrames {
		cell.Study.Step = int(math.Round(math.Pow(float64(steps+1), float64(i)/(filmFrames-1)))) - 1
		frames = append(frames, Frame{cell, "Step " + notation.Thousands(cell.Study.Step)})
	}
	return slices.CompactFunc(frames, func(a, b Frame) bool { return a.Label == b.Label })
}

// liftFilm raises the points while the box turns a little, which shows its depth.
func liftFilm(p *Panel) (frames []Frame) {
	const swing = 70
	cell, end := p.Cell, cmp.Or(p.Cell.Turn, &tabs.LiftTurn)
	cell.Study.Height = p.numbers.(*tabs.Lift).Name // or each frame would try every height
	for i := range filmFrames {
		share := float64(i) / (filmFrames - 1)
		cell.Study.Rise = new(share * tabs.FullRise)
		cell.Turn = &notebook.Turn{Azimuth: math.Mod(end.Azimuth-swing*(1-share), 360), Elevation: end.Elevation}
		frames = append(frames, Frame{Cell: cell})
	}
	return frames
}
