package mark

import (
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// A Dot is a point as it is drawn.
type Dot struct {
	X, Y float64
	Glyph
	// Index says which of a cell's points it stands for, in a chart that draws only some.
	Index int
	Role  models.Role
	// Unringed marks a role that sums up several machines, and so is not drawn.
	Unringed bool
	// Crossed marks a test point, and Flagged an outlier whose glyph is taken by its class.
	Crossed, Flagged bool
	// Sized makes the ring grow with Share, which is from 0 to 1. Shaded fills the ring.
	Sized, Shaded bool
	Share         float64
}

// RingTint fills a shaded ring.
var RingTint = canvas.Tint(canvas.Black, 0.16)

// ring returns the role that is drawn around a dot.
func (d Dot) ring() models.Role {
	if d.Unringed {
		return ""
	}
	return d.Role
}

// RingRadius returns the size of a dot's ring. If sized, its area beyond the smallest ring's is as its share.
func (d Dot) RingRadius(mark vg.Length) vg.Length {
	const usual, least, most = 2.1, 1.5, 3.6
	if !d.Sized {
		return usual * mark
	}
	return mark * vg.Length(math.Sqrt(least*least+(most*most-least*least)*d.Share))
}

// Linked draws dots that the page lights together with their points, unless there are so many that they are merged.
func Linked(dots []Dot) chart.Mark {
	if len(dots) > MostSeparate {
		return Merged(dots)
	}
	return func(f *chart.Frame) {
		const few, legible = 60, 4.5
		radius := Radius(f, len(dots))
		if len(dots) <= few {
			radius = max(radius, legible)
		}
		for _, d := range dots {
			if at := f.At(d.X, d.Y); f.Holds(at) {
				d.Draw(f, at, radius, "data-index", strconv.Itoa(d.Index))
				f.Avoid(at)
			}
		}
	}
}

// Spotlight circles and names one point.
func Spotlight(x, y float64, name string) chart.Mark {
	return func(f *chart.Frame) {
		if at := f.At(x, y); f.Holds(at) {
			f.Dot(at, 10, canvas.Stroke(canvas.Purple, 2.5))
			f.Name(at, 10, name, canvas.Purple)
		}
	}
}
