package vector

import "math"

// SquaredDistance subtracts before it squares, so that an offset costs no digits. It keeps two sums,
// which the processor can add to at once.
func SquaredDistance(u, v []float64) float64 {
	var even, odd float64
	v = v[:len(u)]
	j := 0
	for ; j < len(u)-3; j += 4 {
		a, b, c, d := u[j]-v[j], u[j+1]-v[j+1], u[j+2]-v[j+2], u[j+3]-v[j+3]
		even, odd = even+(a*a+b*b), odd+(c*c+d*d)
	}
	for ; j < len(u); j++ {
		even += (u[j] - v[j]) * (u[j] - v[j])
	}
	return even + odd
}

// SquaredDistances sets dst to the SquaredDistance of v from each of some rows, which lie one after another.
func SquaredDistances(dst, rows, v []float64) {
	done := 0
	switch {
	case len(v) == 1:
		for i, x := range rows[:len(dst)] {
			dst[i] = (x - v[0]) * (x - v[0])
		}
		return
	case wide && len(v) == 2:
		done = len(dst) &^ 3
		planeDistances(dst[:done], rows[:2*done], (*[2]float64)(v))
	case wide:
		done = len(dst) &^ 1
		squaredDistances(dst[:done], rows[:done*len(v)], v)
	}
	if len(v) == 2 {
		for i, x, y := done, v[0], v[1]; i < len(dst); i++ {
			dy, dx := rows[2*i+1]-y, rows[2*i]-x
			dst[i] = dx*dx + dy*dy
		}
		return
	}
	for i := done; i < len(dst); i++ {
		dst[i] = SquaredDistance(rows[i*len(v):][:len(v)], v)
	}
}

// BlockDistance returns ‖u − v‖₁.
func BlockDistance(u, v []float64) (sum float64) {
	v = v[:len(u)]
	j := 0
	for ; j < len(u)-3; j += 4 {
		sum += (math.Abs(u[j]-v[j]) + math.Abs(u[j+1]-v[j+1])) + (math.Abs(u[j+2]-v[j+2]) + math.Abs(u[j+3]-v[j+3]))
	}
	for ; j < len(u); j++ {
		sum += math.Abs(u[j] - v[j])
	}
	return sum
}

// BlockDistances is SquaredDistances for that distance.
func BlockDistances(dst, rows, v []float64) {
	done := 0
	switch {
	case len(v) == 1:
		for i, x := range rows[:len(dst)] {
			dst[i] = math.Abs(x - v[0])
		}
		return
	case wide && len(v) == 2:
		done = len(dst) &^ 3
		planeBlocks(dst[:done], rows[:2*done], (*[2]float64)(v))
	case len(v) == 2:
		for ; done < len(dst); done++ {
			dst[done] = math.Abs(rows[2*done]-v[0]) + math.Abs(rows[2*done+1]-v[1])
		}
	}
	for i := done; i < len(dst); i++ {
		dst[i] = BlockDistance(rows[i*len(v):][:len(v)], v)
	}
}
