package vector

import "golang.org/x/sys/cpu"

// wide says that the loops of wide_amd64.s can run.
var wide = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func dot(u, v []float64) float64

//go:noescape
func addScaled(dst []float64, factor float64, v []float64)

//go:noescape
func subtractProduct(c *Block, a, b []float64)

//go:noescape
func divide(c, upper *Block)

//go:noescape
func squaredDistances(dst, rows, v []float64)

//go:noescape
func planeDistances(dst, rows []float64, v *[2]float64)

//go:noescape
func planeBlocks(dst, rows []float64, v *[2]float64)

//go:noescape
func decay(values []float64, rate float64, table *[4096]float64, constants *[7]float64)

//go:noescape
func shiftAndPick(lanes *race, residual, bar, rising, falling []float64, length float64)

//go:noescape
func pickPartner(lanes *race, residual, bar, diagonal, column []float64, top, own, least float64)

//go:noescape
func gatherRows(window *[Window]float64, rows []float64, stride int, factors []float64)

//go:noescape
func scatterRows(window *[Window]float64, rows []float64, stride int, factors []float64)

//go:noescape
func subtractRows(dst *[Side]float64, strip, factors []float64)

//go:noescape
func subtractColumns(dst, strip []float64, f *[Side]float64)
