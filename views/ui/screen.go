// Package ui holds the controls and small parts that cells, tabs and pages are built from.
//
// Controls say what they do in attributes, which static/js/cell/controls.js acts on.
package ui

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/a-h/templ"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
	"marginalia/plots"
)

// Screen is how one reader is looking at a cell. None of it is saved in the notebook.
type Screen struct {
	// Figure is the size of the cell's figure, or of one pane.
	Figure     plots.Size `json:"figure"`
	PanelWidth float64    `json:"panel_width"`
	Tool       string     `json:"tool"`
	// Boxes holds, on a slide, the room for each figure of the open tab, by its name.
	Boxes map[string]plots.Size `json:"boxes"`
	// Class is that of new points.
	Class int `json:"class"`
	// Live asks for only the parts that follow a drag.
	Live    bool `json:"live"`
	Editing bool `json:"editing"`
	// Rows is which lines of the Table tab are wanted.
	Rows tabs.Browsing `json:"rows"`
	// Peers are the other cells whose points this one could use.
	Peers  []Peer `json:"peers"`
	Shared bool   `json:"shared"`
	// Beside says that words stand beside the figure, so that its margin follows them.
	Beside bool `json:"beside"`
	// Mentions are the live numbers of those words.
	Mentions []notebook.Mention `json:"mentions"`
	// Outline is, for words, the figure that they stand beside: its type, and while they are edited its fits' models.
	Outline *notebook.Cell `json:"outline"`
	// Figured is that figure with its numbers, where a whole page is drawn at once.
	Figured *analysis.Evaluation `json:"-"`
	// HandedIn shows the answers that a question would hold back.
	HandedIn bool `json:"handed_in"`
	// Kept is the cell that a tab is asked for, if that is not the figure itself.
	Kept *notebook.Cell `json:"kept"`
	// Slide is [Calm] or [Full] while presenting.
	Slide string `json:"slide"`
	// Staging says that the figure's steps are being edited, and Played that it differs from its step.
	Staging bool `json:"staging"`
	Played  bool `json:"played"`
	// Glide, if not nil, asks for the figure as it is on its way from an earlier state.
	Glide *notebook.Glide `json:"glide"`
	// Static leaves out every control.
	Static bool `json:"-"`
}

// TabSpace is what the figures of the open tab may take.
func (s Screen) TabSpace() plots.TabSpace {
	if len(s.Boxes) > 0 {
		return plots.OnSlide
	}
	return plots.TabSpace{Width: s.PanelWidth, Static: s.Static}
}

// Peer is another cell and the key of its points.
type Peer struct {
	Data  string `json:"data"`
	Title string `json:"title"`
}

// Part names an element of a cell. Ids never hold a dot, so two cells' parts cannot collide.
func Part(cell notebook.Cell, steps ...any) string { return cell.ID + "." + Path(steps...) }

// Change is a click's effect: paths and their new values, in pairs. A nil value removes.
func Change(pairs ...any) string {
	values := map[string]any{}
	for i := 0; i < len(pairs); i += 2 {
		values[pairs[i].(string)] = pairs[i+1]
	}
	return AsJSON(values)
}

// AsJSON writes a value for an attribute.
func AsJSON(value any) string {
	text, _ := json.Marshal(value) // only plain, finite values get here
	return string(text)
}

// Path joins steps with dots, as in "cell.fits.0".
func Path(steps ...any) string {
	names := make([]string, len(steps))
	for i, step := range steps {
		if names[i], _ = step.(string); names[i] == "" {
			names[i] = fmt.Sprint(step)
		}
	}
	return strings.Join(names, ".")
}

// PieceMark stands between the pieces of a cell. An answer leaves out those that the page holds (pure/memo.go).
const PieceMark = plots.PieceMark

// NewPiece parts what comes before from what comes after, where one often changes without the other.
var NewPiece = templ.Raw(PieceMark)

// Inline renders a figure as SVG within the page.
func Inline(figure plots.Figure) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		out := templ.GetBuffer()
		defer templ.ReleaseBuffer(out)
		out.WriteString(PieceMark)
		_, err := w.Write(append(figure.AppendInline(out), PieceMark...))
		return err
	})
}

// Exact writes a value so that reading it back gives the same value.
func Exact(v float64) string { return AsJSON(v) }

// CellName is a cell's title, or else its kind.
func CellName(cell notebook.Cell) string {
	kinds := map[string]string{
		notebook.Regression: "Regression", notebook.SVM: "SVM", notebook.Text: "Text", notebook.Question: "Question",
		notebook.KeptTab: "Kept tab",
	}
	return cmp.Or(cell.Title, kinds[cell.Type])
}
