package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/plots/internal/canvas"
)

func stroke(ink *canvas.Ink, width vg.Length, dashes ...vg.Length) canvas.Style {
	return canvas.Style{Stroke: ink, Width: width, Dashes: dashes}
}

func tint(ink *canvas.Ink, opacity float64) canvas.Style {
	return canvas.Style{Fill: ink, Opacity: opacity}
}

func solid(ink *canvas.Ink) canvas.Style {
	return canvas.Style{Fill: ink, Stroke: canvas.Paper, Width: 1}
}

func faded(style canvas.Style, opacity float64) canvas.Style {
	style.Opacity = opacity
	return style
}

// Colour is never the only signal: fits differ in dash, classes in shape and roles in ring.
var (
	fitStyles = map[string]canvas.Style{
		models.OLS:   stroke(canvas.Blue, 2.5),
		models.Ridge: stroke(canvas.Orange, 2.5, 11, 5),
		models.Huber: stroke(canvas.Green, 2.5, 13, 5, 1, 5),
		models.SVM:   stroke(canvas.Black, 2.5),
	}
	pinStyles = []canvas.Style{
		stroke(canvas.Purple, 1.8, 4, 5),
		stroke(canvas.Amber, 1.8, 16, 5),
		stroke(canvas.Red, 1.8, 7, 4, 1, 4, 1, 4),
		stroke(canvas.Muted, 1.8, 12, 4, 4, 4),
	}
	ringStyles = map[models.Role]canvas.Style{
		models.RoleMargin:        stroke(canvas.Black, 1.4),
		models.RoleInside:        stroke(canvas.Black, 1.3, 4, 2.6),
		models.RoleMisclassified: stroke(canvas.Red, 2.2, 2.8, 2.7),
	}
	ghostStyle = stroke(canvas.Muted, 2, 1, 5)
	guideStyle = stroke(canvas.Muted, 1.2, 4, 4)
	nowStyle   = stroke(canvas.Black, 1.2)
	classInks  = [2]*canvas.Ink{canvas.Blue, canvas.Orange}
)
