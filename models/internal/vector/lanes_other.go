//go:build !amd64

package vector

func eliminate(_, _ []Lanes, _ *Lanes) {}
