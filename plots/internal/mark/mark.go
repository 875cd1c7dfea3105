// Package mark holds what figures are composed of: points, curves, regions, handles and keys. Each takes plain
// numbers, and knows nothing of cells or fits.
package mark

import (
	"encoding/json"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Colour is never the only signal: fits differ in dash, classes in shape and roles in ring.
var (
	LineStyles = [notebook.MaxFits]canvas.Style{
		canvas.Stroke(canvas.Blue, 2.5),
		canvas.Stroke(canvas.Orange, 2.5, 11, 5),
		canvas.Stroke(canvas.Green, 2.5, 13, 5, 1, 5),
		canvas.Stroke(canvas.Red, 2.5, 5, 5),
		canvas.Stroke(canvas.Amber, 2.5, 20, 5),
		canvas.Stroke(canvas.Black, 2.2, 8, 4, 1, 4, 1, 4),
		canvas.Stroke(canvas.Sky, 2.5, 14, 4, 5, 4),
		canvas.Stroke(canvas.Purple, 2.5, 2, 3),
	}
	// A boundary is heavy and nearly unbroken, so that none passes for a margin.
	BoundaryStyles = [notebook.MaxFits]canvas.Style{
		BoundaryStyle,
		canvas.Stroke(canvas.Olive, 3, 26, 5),
		canvas.Stroke(canvas.Indigo, 3, 20, 5, 1, 5),
		canvas.Stroke(canvas.Red, 3, 22, 5, 1, 5, 1, 5),
		canvas.Stroke(canvas.Teal, 3, 24, 4, 8, 4),
		canvas.Stroke(canvas.Brown, 3, 44, 5),
		canvas.Stroke(canvas.Pink, 3, 34, 5, 1, 5, 1, 5, 1, 5),
		canvas.Stroke(canvas.Muted, 3, 30, 4, 7, 4, 7, 4),
	}
	RingStyles = map[models.Role]canvas.Style{
		models.RoleMargin:        canvas.Stroke(canvas.Black, 1.4),
		models.RoleInside:        canvas.Stroke(canvas.Black, 1.3, 4, 2.6),
		models.RoleEdge:          canvas.Stroke(canvas.Black, 1.4),
		models.RoleBeyond:        canvas.Stroke(canvas.Black, 1.3, 4, 2.6),
		models.RoleMisclassified: canvas.Stroke(canvas.Red, 2.2, 2.8, 2.7),
	}
	BoundaryStyle = canvas.Stroke(canvas.Black, 2.5)
	GhostStyle    = canvas.Stroke(canvas.Muted, 2, 1, 5)
	GuideStyle    = canvas.Stroke(canvas.Muted, 1.2, 4, 4)
	NowStyle      = canvas.Stroke(canvas.Black, 1.2)
	ClassInks     = [models.MaxClasses]*canvas.Ink{
		canvas.Blue, canvas.Orange, canvas.Green, canvas.Purple, canvas.Amber, canvas.Black,
	}
)

// Together makes one mark of several.
func Together(marks ...chart.Mark) chart.Mark {
	return func(f *chart.Frame) {
		for _, mark := range marks {
			mark(f)
		}
	}
}

// Layer groups marks under a name, by which the page styles them.
func Layer(name string, marks ...chart.Mark) chart.Mark {
	return func(f *chart.Frame) { f.Group(func() { Together(marks...)(f) }, "data-layer", name) }
}

// JSON writes a value for an attribute.
func JSON(value any) string {
	text, _ := json.Marshal(value) // numbers and names
	return string(text)
}

// Sets returns the attributes with which a click sets values at paths of the cell.
func Sets(changes map[string]any) []string {
	return []string{"data-set", JSON(changes), "pointer-events", "all"}
}
