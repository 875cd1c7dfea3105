package vector

// Window is the most numbers that stay in registers while rows pass by.
const Window = 36

// GatherRows adds to v the start of each of some rows, which lie stride apart, times its factor.
func GatherRows(v, rows []float64, stride int, factors []float64) {
	done := 0
	for ; wide && len(factors) > 0 && done+Window <= len(v); done += Window {
		gatherRows((*[Window]float64)(v[done:]), rows[done:][:(len(factors)-1)*stride+Window], stride, factors)
	}
	for j := 0; j < len(factors) && done < len(v); j++ {
		if factors[j] != 0 {
			AddScaled(v[done:], factors[j], rows[j*stride+done:])
		}
	}
}

// ScatterRows adds v to the start of each such row, times its factor.
func ScatterRows(v, rows []float64, stride int, factors []float64) {
	if wide && len(v) == Window && len(factors) > 0 {
		scatterRows((*[Window]float64)(v), rows[:(len(factors)-1)*stride+Window], stride, factors)
		return
	}
	for j, factor := range factors {
		AddScaled(rows[j*stride:][:len(v)], factor, v)
	}
}
