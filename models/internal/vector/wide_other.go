//go:build !amd64

package vector

// Without wide instructions none of these is called.
const wide = false

func dot(_, _ []float64) float64                                 { return 0 }
func addScaled([]float64, float64, []float64)                    {}
func subtractProduct(_ *Block, _, _ []float64)                   {}
func divide(_, _ *Block)                                         {}
func squaredDistances(_, _, _ []float64)                         {}
func planeDistances(_, _ []float64, _ *[2]float64)               {}
func planeBlocks(_, _ []float64, _ *[2]float64)                  {}
func decay([]float64, float64, *[4096]float64, *[7]float64)      {}
func shiftAndPick(_ *race, _, _, _, _ []float64, _ float64)      {}
func pickPartner(_ *race, _, _, _, _ []float64, _, _, _ float64) {}
func gatherRows(*[Window]float64, []float64, int, []float64)     {}
func scatterRows(*[Window]float64, []float64, int, []float64)    {}
func subtractRows(_ *[Side]float64, _, _ []float64)              {}
func subtractColumns(_, _ []float64, _ *[Side]float64)           {}
