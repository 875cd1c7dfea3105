// Package export makes files of a notebook for use elsewhere: figures, films, slides and Jupyter notebooks.
package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/heavy"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/sheet"
	"marginalia/views/tabview"
)

// Options say which figure of a cell goes into a file, and how.
type Options struct {
	// Panel is as for tabview.CellFigure.
	Panel string `json:"panel"`
	sheet.Sheet
	// Preset names one of sheet.Presets, for what the Sheet leaves out.
	Preset  string `json:"preset"`
	Title   bool   `json:"title"`
	Caption bool   `json:"caption"`
	// Film is one of Films. It makes a GIF, or a PDF with a page for each frame.
	Film string `json:"film"`
}

// Figure returns a figure of a cell, or a film of it, as a file. sets holds the points of the cell's steps.
func Figure(
	ctx context.Context, e *analysis.Evaluation, sets notebook.Sets, format string, o Options, progress analysis.Progress,
) ([]byte, error) {
	if _, err := sheet.MediaType(format); err != nil {
		return nil, err
	}
	switch {
	case format == "gif" && o.Film == "":
		return nil, invalid("A GIF needs a film. %s", offerFilms(e))
	case format != "gif" && format != "pdf" && o.Film != "":
		return nil, invalid("A film is saved as a GIF, or as a PDF with a page for each frame.")
	}
	f, err := filmOf(ctx, e, sets, o)
	if err != nil {
		return nil, err
	}
	if !heavy.Absent && o.Film == stepsFilm && format == "gif" {
		if f.frames, err = withGlides(f.frames); err != nil {
			return nil, err
		}
	}
	return f.encode(ctx, format, progress)
}

// Preview returns as SVG what Figure draws: of a film, the frame in its middle.
func Preview(ctx context.Context, e *analysis.Evaluation, sets notebook.Sets, o Options) ([]byte, error) {
	f, err := filmOf(ctx, e, sets, o)
	if err != nil {
		return nil, err
	}
	f.frames = f.frames[len(f.frames)/2:][:1]
	return f.encode(ctx, "svg", nil)
}

// page draws a cell as one frame has it.
func (o Options) page(ctx context.Context, e *analysis.Evaluation, f frame) (page sheet.Page, err error) {
	if o.Panel == "" || o.Panel == "main" {
		page.Figures, err = f.figures(ctx, e, o.FigureSize())
	} else {
		page.Figures = make([]plots.Figure, 1)
		page.Figures[0], err = tabview.FigureOf(ctx, e, o.Panel, o.FigureSize())
	}
	if err != nil {
		return page, err
	}
	if o.Title {
		title := page.Figures[0].Title
		if page.Figures[0].Name == "main" {
			title = cmp.Or(e.Cell.Title, title)
		}
		page.Above = sheet.Plain(title, true)
	}
	page.Below, page.Hold = f.words(ctx, e), f.hold
	if o.Caption {
		page.Below = append(page.Below, sheet.Plain(caption(e, page.Figures[0].Name == "main"), false)...)
	}
	return page, nil
}

// caption states the models, their settings and their points. A tab's figure is of the fit in focus alone.
func caption(e *analysis.Evaluation, allFits bool) string {
	var sentences, fits []string
	shown := slices.DeleteFunc(e.Succeeded(), func(f *analysis.Fit) bool { return !allFits && f != e.Focus })
	last := ""
	for i, fit := range shown {
		if fits = append(fits, described(fit)); i+1 < len(shown) && shown[i+1].Sample.Key == fit.Sample.Key {
			continue
		}
		start := "Also to "
		if these := strings.Join(fits, "; "); these != last {
			start, last = these+". Fitted to ", these
		}
		sentences, fits = append(sentences, start+pointsOf(fit.Whole().Sample)), nil
	}
	return cmp.Or(strings.Join(sentences, " "), pointsOf(e.Sample))
}

// described adds the settings that the model chose for itself.
func described(fit *analysis.Fit) string {
	text := fit.Describe()
	for _, p := range fit.Varied() {
		if fit.Form.Params[p.Name] == nil && fit.Params[p.Name] != nil {
			text += ", " + notation.Setting(p, fit.Params[p.Name])
		}
	}
	return text
}

func pointsOf(s *analysis.Sample) string {
	text := fmt.Sprintf("%d points", len(s.Points))
	if used := len(s.Used()); used < len(s.Points) {
		text = fmt.Sprintf("%d of %s", used, text)
	}
	if s.Data.Name != "" {
		text += " (" + s.Data.Name + ")"
	}
	return text + "."
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}
