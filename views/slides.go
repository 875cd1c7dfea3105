package views

import (
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/views/ui"
)

// placeOn returns how cell i of a slide is drawn, and the class by which static/css/4-slide.css sets words beside
// their figure. The slide's last cell is given with its numbers.
func placeOn(slide []notebook.Cell, i int, last *analysis.Evaluation) (class string, screen ui.Screen) {
	switch {
	case len(slide) == 1:
		return "", ui.Screen{}
	case i < len(slide)-1:
		return "beside", ui.Screen{Figured: last}
	}
	return "with-words", ui.Screen{Beside: true}
}
