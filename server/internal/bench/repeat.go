package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// A measurement is of one request, repeated: its median time and its mean CPU time, in milliseconds.
type measurement struct {
	wall, cpu float64
	memory    string
	answers   [][]byte
}

func (t measurement) last() []byte { return t.answers[len(t.answers)-1] }

// repeat times requests on a fresh server.
func (b *bench) repeat(ctx context.Context, path string, runs int, request func(run int) []byte) (t measurement, err error) {
	err = b.withSite(ctx, func(s *site) error {
		var times []time.Duration
		before := s.cpuTime()
		for run := range runs {
			a, err := s.succeed(ctx, path, request(run))
			if err != nil {
				return err
			}
			t.answers, times = append(t.answers, a.body), append(times, a.took)
		}
		t.wall, t.cpu, t.memory = quantile(times, 0.5), (s.cpuTime()-before).Seconds()*1000/float64(runs), s.peakMemory()
		return nil
	})
	return t, err
}

// askPeer runs a Python script from JSON to JSON.
func (b *bench) askPeer(ctx context.Context, script string, input, output any) error {
	peer := exec.CommandContext(ctx, b.Python, "-c", script)
	peer.Stdin, peer.Stderr = bytes.NewReader(encode(input)), os.Stderr
	// Idle BLAS threads spin, which would count against it.
	peer.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	out, err := peer.Output()
	if err != nil {
		return fmt.Errorf("the peer needs a Python with scikit-learn and matplotlib (--python): %w", err)
	}
	return json.Unmarshal(out, output)
}

// printBeside prints a measurement beside that of a script, which answers with its time and its CPU time.
func (b *bench) printBeside(ctx context.Context, name string, ours measurement, script string, input any) error {
	var theirs [2]float64
	if err := b.askPeer(ctx, script, input, &theirs); err != nil {
		return err
	}
	fmt.Printf("%-42s %7.1f ms, peer %7.1f ms, %4.1f× faster; CPU %7.1f ms, peer %7.1f ms, %4.1f×\n",
		name, ours.wall, theirs[0], theirs[0]/ours.wall, ours.cpu, theirs[1], theirs[1]/ours.cpu)
	return nil
}
