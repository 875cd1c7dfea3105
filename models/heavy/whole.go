//go:build !light

package heavy

// Absent is true in the light engine alone.
const Absent = false
