package export

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/budget"
	"marginalia/models/heavy"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/overlays"
	"marginalia/plots/sheet"
	"marginalia/views/tabview"
)

// TimeLimit bounds the making of one file.
const TimeLimit = time.Minute

const (
	stepsFilm, turnFilm = "steps", "turn"

	sweepFrames, turnFrames = 41, 60
	// A film rests at its ends, and on each of a few frames. Otherwise it runs for about runTime.
	rest, runTime = 1200 * time.Millisecond, 4 * time.Second
	// A figure of up to mostGliding points glides from one step to the next.
	glideFrames, glideTime, mostGliding = 12, 720 * time.Millisecond, 2000
	// abreast is the least width that holds two figures.
	abreast = 500
)

// A film is the frames of a file. A still figure has one.
type film struct {
	Options
	frames  []frame
	returns bool
}

// A frame is a cell as it is at one moment.
type frame struct {
	cell notebook.Cell
	sets notebook.Sets
	// fitted, if not nil, has the cell's fits already.
	fitted *analysis.Evaluation
	// tab, if not empty, is shown where there is room: with the cell's own figure if withMain, and else in its place.
	tab      string
	withMain bool
	// label is plain text, and text is Markdown.
	label, text string
	hold        time.Duration
}

// Choice is a film that a cell has.
type Choice struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// Films lists what can be filmed of a cell's own figure, or of one of its tabs'.
func Films(e *analysis.Evaluation, panel string) (films []Choice) {
	open, _, _ := strings.Cut(panel, "/")
	own := open == "" || open == "main"
	if own && len(e.Cell.Steps) > 1 {
		films = append(films, Choice{stepsFilm, "The steps"})
	}
	for _, fit := range e.FocusFirst() {
		for _, p := range tabs.Sweepable(e, fit) {
			if !slices.ContainsFunc(films, func(c Choice) bool { return c.Name == p.Name }) {
				films = append(films, Choice{p.Name, "A sweep: " + p.Label})
			}
		}
	}
	for _, tab := range tabview.Playing(e) {
		if own || tab.Value == open {
			films = append(films, Choice{tab.Value.(string), "The tab " + tab.Label})
		}
	}
	if own && e.InThreeD() {
		films = append(films, Choice{turnFilm, "The box, turning"})
	}
	return films
}

func offerFilms(e *analysis.Evaluation) string {
	names := lists.Map(Films(e, ""), func(f Choice) string { return f.Name })
	if names == nil {
		return "This cell has nothing that moves."
	}
	return "This cell has: " + strings.Join(names, ", ") + "."
}

func filmOf(ctx context.Context, e *analysis.Evaluation, sets notebook.Sets, o Options) (f film, err error) {
	if o.Sheet, err = o.Or(o.Preset); err != nil {
		return f, err
	}
	switch f.Options = o; {
	case o.Film == "":
		f.frames = []frame{{cell: e.Cell, fitted: e}}
	case heavy.Absent:
		err = heavy.Refuse()
	case o.Film == stepsFilm && len(e.Cell.Steps) > 0:
		f.frames, err = stepFrames(e.Cell, sets)
	case o.Film == turnFilm && e.InThreeD():
		f.frames = turningFrames(e)
	case tabview.Plays(o.Film):
		f.frames, err = tabFrames(ctx, e, o.Film)
		if o.Sheet == (sheet.Sheet{}) {
			f.Width = sheet.Length{Value: 800, Unit: "px"} // a tab's own shape is too low for a film
		}
	default:
		f.frames, err = sweptFrames(ctx, e, o.Film)
		f.returns = true
	}
	return f, err
}

// stepFrames rests on each step for as long as its words take to read.
func stepFrames(cell notebook.Cell, all notebook.Sets) (frames []frame, err error) {
	const perWord, longest = 250 * time.Millisecond, 10 * time.Second
	for i, step := range cell.Steps {
		then, sets, err := cell.AtStep(i+1, all)
		if err != nil {
			return nil, err
		}
		frames = append(frames, frame{
			cell: then, sets: sets, tab: then.Tab, withMain: true, text: step.Text,
			hold: min(rest+time.Duration(len(strings.Fields(step.Text)))*perWord, longest),
		})
	}
	return frames, nil
}

// withGlides puts the way from each step to the next between them, as the page shows it.
func withGlides(steps []frame) ([]frame, error) {
	frames, count := []frame{steps[0]}, min(glideFrames, turnFrames/max(len(steps)-1, 1))
	for i, to := range steps[1:] {
		between, err := glide(steps[i], to, count)
		if err != nil {
			return nil, err
		}
		frames = append(append(frames, between...), to)
	}
	return frames, nil
}

// glide has no frames where nothing moves, or where each would take long to make.
func glide(from, to frame, count int) (frames []frame, err error) {
	if tabview.IsSlow(to.tab) || max(countPoints(from.sets), countPoints(to.sets)) > mostGliding {
		return nil, nil
	}
	for i := range count {
		elapsed, between := float64(i+1)/float64(count+1), to
		way := notebook.Glide{Cell: from.cell, Sets: from.sets, Share: elapsed * elapsed * (3 - 2*elapsed)}
		if between.cell, between.sets, err = way.Towards(to.cell, to.sets); err != nil {
			return nil, err
		}
		between.hold = glideTime / time.Duration(count)
		frames = append(frames, between)
	}
	if reflect.DeepEqual(frames[0], frames[count-1]) {
		return nil, nil
	}
	return frames, nil
}

func countPoints(sets notebook.Sets) (count int) {
	for _, data := range sets {
		count += len(data.Points)
	}
	return count
}

func turningFrames(e *analysis.Evaluation) (frames []frame) {
	cell, start := e.Cell, cmp.Or(e.Cell.Turn, &notebook.Turn{Azimuth: -25, Elevation: 18})
	for i := range turnFrames {
		azimuth := math.Mod(start.Azimuth+360*float64(i)/turnFrames, 360)
		cell.Turn = &notebook.Turn{Azimuth: azimuth, Elevation: start.Elevation}
		frames = append(frames, frame{cell: cell, fitted: e, hold: 2 * runTime / turnFrames})
	}
	return frames
}

func tabFrames(ctx context.Context, e *analysis.Evaluation, tab string) (frames []frame, err error) {
	panel, err := tabview.OpenForFile(ctx, e, tab)
	if err != nil {
		return nil, err
	}
	played, err := panel.Film()
	for _, f := range played {
		frames = append(frames, frame{cell: f.Cell, fitted: panel.Evaluation, tab: tab, label: f.Label})
	}
	return paced(frames), err
}

func sweptFrames(ctx context.Context, e *analysis.Evaluation, name string) (frames []frame, err error) {
	for _, fit := range e.FocusFirst() {
		options := tabs.Sweepable(e, fit)
		at := slices.IndexFunc(options, func(p models.Parameter) bool { return p.Name == name })
		if at < 0 {
			continue
		}
		if cell := e.Written(); fit != e.Focus {
			cell.Focus = cell.Styled(fit.Stored.Style) + 1
			if e, err = overlays.Evaluate(ctx, cell, e.Sets); err != nil {
				return nil, err
			}
		}
		cells, values, err := tabs.Swept(ctx, e, options[at], sweepFrames)
		for i, cell := range cells {
			label := notation.Setting(options[at], values[i])
			frames = append(frames, frame{cell: withHiddenFits(cell, e.Written()), sets: e.Sets, label: label})
		}
		return paced(frames), err
	}
	return nil, invalid("There is no film %.40q. %s", name, offerFilms(e))
}

// withHiddenFits gives a cell back the fits that evaluating leaves out, since live numbers count them.
func withHiddenFits(visible, written notebook.Cell) notebook.Cell {
	written.Settings, written.Fits = visible.Settings, slices.Clone(written.Fits)
	for _, fit := range visible.Fits {
		written.Fits[written.Styled(fit.Style)] = fit
	}
	return written
}

func paced(frames []frame) []frame {
	const few = 16
	for i := range frames {
		switch count := len(frames); {
		case i == 0 || i == count-1:
			frames[i].hold = rest
		case count <= few:
			frames[i].hold = rest / 2
		default:
			frames[i].hold = runTime / time.Duration(count)
		}
	}
	return frames
}

func (f frame) evaluate(ctx context.Context) (*analysis.Evaluation, error) {
	if f.fitted == nil {
		return overlays.Evaluate(ctx, f.cell, f.sets)
	}
	e := *f.fitted
	e.Cell = f.cell
	return &e, nil
}

// figures returns one figure, or two that share the room.
func (f frame) figures(ctx context.Context, e *analysis.Evaluation, room plots.Size) ([]plots.Figure, error) {
	narrow := room.Width > 0 && room.Width < abreast
	if f.tab == "" || f.withMain && (narrow || e.SideBySide()) {
		return []plots.Figure{plots.Main(e, room)}, nil
	}
	panel, err := tabview.Open(ctx, e, f.tab, nil)
	if err != nil {
		return nil, err
	}
	within := plots.TabSpace{Width: room.Width, Static: true}
	// A grid of small figures shows the points itself, and needs all the room.
	if whole := panel.Figures(within); whole != nil && whole[0].LeastWidth > 0 {
		return whole[:1], nil
	}
	if f.withMain {
		within.Width = cmp.Or(room.Width, plots.Main(e, room).Size.Width) / 2
	}
	figures := panel.Figures(within)
	switch {
	case figures == nil:
		return []plots.Figure{plots.Main(e, room)}, nil
	case f.withMain:
		return []plots.Figure{plots.Main(e, plots.Size{Width: within.Width, Height: room.Height}), figures[0]}, nil
	case narrow:
		return figures[:1], nil
	}
	return figures[:min(len(figures), 2)], nil
}

func (f frame) words(ctx context.Context, e *analysis.Evaluation) []sheet.Paragraph {
	if heavy.Absent {
		return nil // only a film has words
	}
	if f.label != "" {
		return []sheet.Paragraph{{Runs: []notation.Run{{Text: f.label, Bold: true}}, Centred: true}}
	}
	return paragraphs(ctx, f.text, e, notation.Macros{})
}

// encode fits each frame, and then paints each.
func (f film) encode(ctx context.Context, format string, progress analysis.Progress) (file []byte, err error) {
	defer func() { err = inTime(err) }()
	ctx, cancel := budget.WithTimeout(ctx, TimeLimit)
	defer cancel()
	advance := counting(progress, 2*len(f.frames))
	pages := make([]sheet.Page, len(f.frames))
	for i, frame := range f.frames {
		e, err := frame.evaluate(ctx)
		if err != nil {
			return nil, err
		}
		if pages[i], err = f.page(ctx, e, frame); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		advance()
	}
	document, err := f.Set(pages...)
	if err != nil {
		return nil, err
	}
	document.Returns = f.returns
	return document.Encode(ctx, format, advance)
}

// counting returns what to call after each of so many parts of the work.
func counting(progress analysis.Progress, total int) func() {
	done := 0
	return func() {
		if done++; progress != nil {
			progress(min(done, total), total)
		}
	}
}

func inTime(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return models.Errorf(models.CodeOutOfReach,
			"This file takes more than a minute to make. Try fewer points, or a smaller size.")
	}
	return err
}
