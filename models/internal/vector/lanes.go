package vector

// Lanes hold one number for each of Side problems that are solved in step.
type Lanes = [Side]float64

// Eliminate takes one step of Gaussian elimination in each lane of a symmetric matrix. First is its first row, and
// rest the others, each from its diagonal on. Inverse is 1 over the pivot.
func Eliminate(rest, first []Lanes, inverse *Lanes) {
	first = first[1:]
	if rest = rest[:len(first)*(len(first)+1)/2]; wide {
		eliminate(rest, first, inverse)
		return
	}
	for j := range first {
		for lane, entry := range &first[j] {
			factor := entry * inverse[lane]
			for k := range first[j:] {
				rest[k][lane] -= factor * first[j+k][lane]
			}
		}
		rest = rest[len(first)-j:]
	}
}
