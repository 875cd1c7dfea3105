package analysis

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"

	"marginalia/models"
	"marginalia/models/reuse"
)

type storeKey struct{}

// Reusing has the cells that are evaluated with the context share their fits through a store. A figure and its open
// tab, which are asked for apart, are then fitted once.
func Reusing(ctx context.Context, store *reuse.Store) context.Context {
	return context.WithValue(ctx, storeKey{}, store)
}

// runOnce is Run for a cell's own fits. One that starts from a hint may differ in rounding, and so is not shared.
func (f *Fit) runOnce(ctx context.Context) error {
	store, _ := ctx.Value(storeKey{}).(*reuse.Store)
	if store == nil || f.Request.Hint != nil {
		return f.Run(ctx)
	}
	request := f.Request
	result, err := reuse.Work[*models.Result]{
		Key: keyOf(request),
		Run: func(ctx context.Context, _ func(any)) (*models.Result, error) { return models.Fit(ctx, request) },
	}.Do(ctx, store)
	return f.take(result, err)
}

func keyOf(request models.Request) reuse.Key {
	points := request.Points
	request.Points = nil // fmt is too slow for them
	text := fmt.Appendf(make([]byte, 0, 512+32*len(points)), "%#v", request)
	number := func(v float64) { text = binary.LittleEndian.AppendUint64(text, math.Float64bits(v)) }
	for _, p := range points {
		number(p.X)
		number(p.Y)
		text = binary.AppendUvarint(text, uint64(p.Inputs.Len()))
		for j := range p.Inputs.Len() {
			number(p.Inputs.At(j))
		}
		text = append(binary.AppendUvarint(text, uint64(len(p.Class))), p.Class...)
		text = append(text, bit(p.Outlier), bit(p.Test))
	}
	return sha256.Sum256(text)
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
