//go:build light

package plots

import "marginalia/models/heavy"

func (Figure) painted(string) ([]byte, error) { return nil, heavy.Refuse() }
