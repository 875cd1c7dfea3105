// Bench builds the program, and measures it over loopback. docs/performance.md has the method and the figures.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"marginalia/models/lists"
)

type bench struct {
	Parts  []string `arg:"" optional:"" enum:"${parts}" default:"${parts}" help:"Any of ${enum}; all by default."`
	Python string   `env:"MARGINALIA_PYTHON" default:"python3" help:"A Python with scikit-learn and matplotlib."`
	Beside string   `placeholder:"COMMIT" help:"Also measure this commit, part by part."`
	Users  []int    `default:"100,200,300,400,500,600,700" help:"The sizes of the part class, which ends at an overload."`
	Brief  bool     `help:"Drag and edit for a tenth of the time, to see that the parts work."`
	survey `embed:"" group:"The part everything"`

	scratch string
	program program
}

// How long a drag lasts, and how long users edit.
var dragTime, crowdTime = 10 * time.Second, 20 * time.Second

func main() {
	var b bench
	names := lists.Map(parts, func(p part) string { return p.name })
	command := kong.Parse(&b, kong.Vars{"parts": strings.Join(names, ",")})
	if b.Brief {
		dragTime, crowdTime = dragTime/10, crowdTime/10
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx)
	stop()
	command.FatalIfErrorf(err)
}

// A part is one benchmark. Programs older than the version of notebooks that came with what it measures skip it.
type part struct {
	name   string
	run    func(*bench, context.Context) error
	format int
}

var parts = []part{
	{"peer", (*bench).besidePeer, 1}, {"compare", (*bench).comparing, 3}, {"studies", (*bench).studies, 1},
	{"drag", (*bench).dragging, 1}, {"load", (*bench).firstLoad, 1}, {"publish", (*bench).publishedSite, 3},
	{"class", (*bench).wholeClass, 1}, {"together", (*bench).openingTogether, 2}, {"live", (*bench).liveClass, 2},
	{"pressure", (*bench).underPressure, 1}, {"limit", (*bench).atTheLimit, 1}, {"everything", (*bench).everything, 3},
}

func (b *bench) run(ctx context.Context) (err error) {
	if b.scratch, err = os.MkdirTemp("", "marginalia-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }() // the system clears what is left
	var programs []program
	for _, commit := range slices.Compact([]string{"", b.Beside}) {
		p, err := b.build(ctx, commit)
		if err != nil {
			return err
		}
		programs = append(programs, p)
	}
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, name := range b.Parts {
		p, _ := lists.Find(parts, func(p part) bool { return p.name == name })
		for _, b.program = range programs {
			if b.program.format() < p.format {
				continue
			}
			fmt.Printf("\n== %s %s\n", name, b.program.name)
			if err := p.run(b, ctx); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

// quantile returns the time, in milliseconds, that the given share of the times do not exceed.
func quantile(times []time.Duration, share float64) float64 {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[min(int(share*float64(len(times))), len(times)-1)].Seconds() * 1000
}
