package kernel

// Rows holds points of Width inputs each, one after another.
type Rows struct {
	Width int
	Data  []float64
}

// NewRows returns points that are all 0.
func NewRows(count, width int) Rows { return Rows{width, make([]float64, count*width)} }

// Len counts the points.
func (r Rows) Len() int { return len(r.Data) / r.Width }

// Row returns point i, which is not a copy.
func (r Rows) Row(i int) []float64 { return r.Data[i*r.Width : (i+1)*r.Width] }

// Range returns the points from one index up to another, which are not copies.
func (r Rows) Range(from, to int) Rows { return Rows{r.Width, r.Data[from*r.Width : to*r.Width]} }

// Pick returns copies of some points.
func (r Rows) Pick(indices []int) Rows {
	picked, at := NewRows(len(indices), r.Width), 0
	for _, i := range indices {
		for _, v := range r.Row(i) {
			picked.Data[at] = v
			at++
		}
	}
	return picked
}

// at returns input j of point i, or 0 if there is no such input.
func (r Rows) at(i, j int) float64 {
	if j >= r.Width {
		return 0
	}
	return r.Data[i*r.Width+j]
}
