//go:build light

package sheet

import (
	"context"

	"marginalia/models/heavy"
)

func (*Document) painted(context.Context, string, func()) ([]byte, error) { return nil, heavy.Refuse() }
