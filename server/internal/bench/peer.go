package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"

	"marginalia/models"
	"marginalia/models/lists"
)

//go:embed peer.py
var peerScript string

// besidePeer times the API and scikit-learn in turn, on the same requests.
func (b *bench) besidePeer(ctx context.Context) error {
	for _, c := range []struct {
		name   string
		n      int
		params models.Params
	}{
		{"RBF, C = 1", 200, rbf(0.5, 1)},
		{"RBF, C = 1", 2000, rbf(0.5, 1)},
		{"linear, C = 1e4", 200, models.Params{"kernel": "linear", "c": 1e4}},
		{"cubic, C = 1e4", 200, models.Params{"kernel": "poly", "degree": 3, "gamma": 0.5, "coef0": 1, "c": 1e4}},
	} {
		request := encode(models.Request{Model: models.SVM, Params: c.params, Points: moons(c.n, 1)})
		var theirs map[string]float64
		if err := b.askPeer(ctx, peerScript, json.RawMessage(request), &theirs); err != nil {
			return err
		}
		for _, route := range []string{"figure", "fit"} {
			ours, err := b.repeat(ctx, "api/v1/"+route, 101, func(int) []byte { return request })
			if err != nil {
				return err
			}
			if route == "fit" && !lists.Every(ours.answers, isCertified) {
				return fmt.Errorf("%s is not certified", c.name)
			}
			peer := theirs[route+"_ms"]
			fmt.Printf("%-6s %-15s %4d points: %6.2f ms, peer %7.1f ms, %5.1f× faster\n",
				route, c.name, c.n, ours.wall, peer, peer/ours.wall)
		}
	}
	return nil
}

func isCertified(fit []byte) bool { return bytes.Contains(fit, []byte(`"converged":true`)) }
