package vector

//go:noescape
func eliminate(rest, first []Lanes, inverse *Lanes)
